//! The Rust generated from the test catalog compiles against the server's own spec.rs, and does what it says.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use contract::*;
use serde_json::{Value, json};

#[allow(dead_code)]
#[path = "../../server/src/contract"]
mod contract {
    mod spec;

    pub use jiff::civil::Date;
    pub use spec::*;

    pub type DateTime = String;
    pub type Preview = &'static str;
    pub type Outcome<T> = Result<Reply<T>, serde_json::Error>;

    pub struct Reply<T>(pub serde_json::Value, std::marker::PhantomData<T>);

    impl<T: serde::Serialize> Reply<T> {
        pub fn of(data: T) -> Outcome<T> {
            Ok(Reply(serde_json::to_value(data)?, std::marker::PhantomData))
        }

        pub fn erase(self) -> Reply<()> {
            Reply(self.0, std::marker::PhantomData)
        }
    }

    pub enum Stage {
        Run,
        Preview,
    }

    pub trait Endpoint {
        const TOOL: ToolId;
        type Answer;
        fn url_fields(&self) -> impl IntoIterator<Item = (&'static str, serde_json::Value)>;
    }
    pub trait ReadEndpoint {}
    pub trait WriteEndpoint {}

    fn typed<T: serde::de::DeserializeOwned>(request: &serde_json::Value) -> serde_json::Result<T> {
        T::deserialize(request)
    }

    include!(concat!(env!("OUT_DIR"), "/contract.rs"));
}

struct Library;

fn example<T: serde::de::DeserializeOwned>(tool: ToolId) -> T {
    serde_json::from_str(TOOLS[tool as usize].examples[0].output).unwrap()
}

impl BookHandlers for Library {
    async fn book_get(&self, input: book_get::Input) -> Outcome<book_get::Output> {
        let mut output: book_get::Output = example(ToolId::BookGet);
        assert!(matches!(output.book.type_, book_get::OutputBookType::Self_));
        output.book.id = input.self_;
        Reply::of(output)
    }

    async fn book_list(&self, _: book_list::Input) -> Outcome<book_list::Output> {
        Reply::of(example(ToolId::BookList))
    }
}

impl LoanHandlers for Library {
    async fn loan_create_preview(&self, _: loan_create::Input) -> Outcome<Preview> {
        Reply::of("previewed")
    }

    async fn loan_create(&self, input: loan_create::Input) -> Outcome<loan_create::Output> {
        Reply::of(loan_create::Output { count: input.loans.iter().map(|loan| loan.weeks).sum() })
    }
}

impl ShelfHandlers for Library {
    async fn shelf_usage_trend(&self, input: shelf_usage_trend::Input) -> Outcome<shelf_usage_trend::Output> {
        Reply::of(shelf_usage_trend::Output { counts: vec![input.previous_since.year().into()] })
    }
}

fn call(name: &str, stage: Stage, request: Value) -> Value {
    let call = pin!(dispatch(&Library, ToolId::from_name(name).unwrap(), stage, &request));
    let Poll::Ready(outcome) = call.poll(&mut Context::from_waker(Waker::noop())) else { panic!("nothing waits") };
    outcome.unwrap().0
}

#[test]
fn outputs_keep_their_order_their_nulls_and_their_empty_lists() {
    let expected = TOOLS[ToolId::BookGet as usize].examples[0].output;
    assert_eq!(call("book.get", Stage::Run, json!({"self": 1})).to_string(), expected);
    assert_eq!(call("book_get", Stage::Run, json!({"self": 7}))["book"]["id"], 7);
    assert_eq!(call("book.get", Stage::Preview, json!({"self": 1})).to_string(), expected);
}

#[test]
fn an_output_with_a_field_too_many_or_too_few_does_not_parse() {
    assert!(ToolId::LoanCreate.check_output(json!({"count": 1})).is_ok());
    assert!(ToolId::LoanCreate.check_output(json!({"count": 1, "cuont": 1})).is_err());
    assert!(ToolId::LoanCreate.check_output(json!({})).is_err());
}

#[test]
fn outputs_of_one_shape_are_one_type() {
    let listed: book_list::Output = example(ToolId::BookList);
    let _: Vec<book_get::OutputBook> = listed.books;
}

/// The generated Rust is never committed, so this is where a reviewer sees what a change to the generator does to it.
/// The tables before the types are left out: they hold the JSON that other snapshots show.
#[test]
fn the_types_traits_and_dispatch_are_as_reviewed() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/contract.rs"));
    let code = &generated[generated.find("\n#[allow(").unwrap() + 1..];
    let path = "../../snapshots/test-catalog";
    insta::with_settings!({snapshot_path => path, prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("rust", code);
    });
}

#[test]
fn a_write_has_two_handlers() {
    let request = json!({"loans": [{"book_id": 1, "weeks": 2}, {"book_id": 2, "weeks": 1}], "delivery": "desk"});
    assert_eq!(call("loan.create", Stage::Preview, request.clone()), "previewed");
    assert_eq!(call("loan.create", Stage::Run, request), json!({"count": 3}));
}

#[test]
fn a_request_has_what_the_server_fills_in_and_nothing_that_is_absent() {
    let request = json!({"since": "2026-04-01", "until": "2026-04-30", "limit": 10});
    let input: book_list::Input = serde_json::from_value(request.clone()).unwrap();
    assert_eq!((input.limit, input.since.day()), (10, 1));
    let in_url = input.url_fields().into_iter().filter(|(_, value)| !value.is_null());
    assert_eq!(Value::from_iter(in_url), request);

    let request = json!({"since": "2026-04-01", "until": "2026-04-07", "step": "day",
        "previous_since": "2025-04-01", "previous_until": "2025-04-07"});
    assert_eq!(call("shelf.usage.trend", Stage::Run, request), json!({"counts": [2025]}));
}

#[test]
fn awkward_text_arrives_as_written() {
    let tool = &TOOLS[ToolId::BookGet as usize];
    assert_eq!(tool.title.en, r#"A "book" & <b>its</b> details"#);
    let listing: Value = serde_json::from_str(tool.listing.en).unwrap();
    let does = r##"Returns a "book" {braces} }} \n r#"raw"# */ | </script><script>alert(1)</script>"##;
    assert!(listing["description"].as_str().unwrap().starts_with(does), "{listing}");
    assert_eq!(PROMPTS[0].text.latest.en, r#"List the books {days} days overdue, as {"id": ...}."#);
}

#[test]
fn the_tables_follow_the_catalog() {
    let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
    assert_eq!(names, ["book.get", "book.list", "loan.create", "shelf.usage.trend"]);
    assert!(TOOLS.iter().enumerate().all(|(index, tool)| tool.id as usize == index));
    assert_eq!((Scope::LoansWrite.name(), Scope::LoansWrite.is_write()), ("library:loans:write", true));
    assert_eq!((ErrorCode::OnLoan.status(), ErrorCode::OnLoan.retryable()), (Some(409), true));
    assert_eq!(TOOLS[ToolId::ShelfUsageTrend as usize].limits.series.as_ref().unwrap().steps, ["day", "week"]);
    let confirm = TOOLS[ToolId::LoanCreate as usize].write.as_ref().unwrap().confirm.as_ref().unwrap();
    assert!(matches!(confirm.targets, Targets::Arguments { kind: "book", at: "loans[].book_id" }));
}
