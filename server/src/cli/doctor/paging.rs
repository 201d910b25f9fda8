//! Whether small pages add up to one large page.

use serde_json::Value;

use super::report::Finding;
use super::tenant::{Fetched, Fields, ask};
use crate::backend::Backend;
use crate::contract::{ErrorCode, Tool, ToolError};
use crate::identity::Caller;

/// Sizes that differ, because the server shrinks a page that is too large.
const PAGE_SIZES: [usize; 6] = [1, 2, 3, 5, 8, 11];
const MAX_CURSOR_BYTES: usize = 200;

enum Paging {
    Consistent,
    TooFewRows,
    Fault(String),
}

pub async fn check(backend: &Backend, caller: &Caller, tool: &Tool, request: &Fields) -> Finding {
    let page = async |limit: usize, cursor: Option<String>| {
        let mut request = request.clone();
        request.insert("limit".into(), limit.into());
        request.insert("cursor".into(), cursor.into());
        ask(backend, caller, tool, &request).await
    };
    // A row that is added during the check looks like a fault, so a failed check is run again.
    let outcome = match compare(&page).await {
        Ok(Paging::Fault(_)) => compare(&page).await,
        outcome => outcome,
    };
    let finding = match outcome {
        Ok(Paging::Consistent) => Finding::new("paging"),
        Ok(Paging::TooFewRows) => Finding::new("paging").warn("there are too few rows for a second page"),
        Ok(Paging::Fault(fault)) => Finding::new("paging").fail(fault),
        Err(error) => Finding::new("paging").fail(error),
    };
    match page(1, Some("made-up".to_owned())).await {
        Err(error) if error.code == ErrorCode::InvalidCursor => finding,
        Err(error) => finding.fail(format_args!("a made-up cursor must be INVALID_CURSOR, and was {error}")),
        Ok(_) => finding.fail("a made-up cursor was accepted; it must be INVALID_CURSOR"),
    }
}

async fn compare(page: impl AsyncFn(usize, Option<String>) -> Result<Fetched, ToolError>) -> Result<Paging, ToolError> {
    let whole = page(PAGE_SIZES.iter().sum(), None).await?;
    let (mut walked, mut cursor) = (Vec::<Value>::new(), None);
    for size in PAGE_SIZES {
        let answer = page(size, cursor).await?;
        if answer.rows().len() > size {
            return Ok(Paging::Fault(format!("limit {size} gave {} rows", answer.rows().len())));
        }
        walked.extend_from_slice(answer.rows());
        cursor = answer.next_cursor;
        match &cursor {
            Some(next) if next.len() > MAX_CURSOR_BYTES => {
                return Ok(Paging::Fault(format!("a cursor has {} bytes; the most is {MAX_CURSOR_BYTES}", next.len())));
            }
            Some(_) => {}
            None => break,
        }
    }
    Ok(match first_difference(whole.rows(), &walked, cursor.is_none()) {
        Some(fault) => Paging::Fault(fault),
        None if walked.len() <= PAGE_SIZES[0] => Paging::TooFewRows,
        None => Paging::Consistent,
    })
}

/// Rows are named by position, because their contents are a customer's.
fn first_difference(whole: &[Value], walked: &[Value], walk_ended: bool) -> Option<String> {
    let at = whole.iter().zip(walked).take_while(|(expected, found)| expected == found).count();
    let fault = match (whole.get(at), walked.get(at)) {
        (_, Some(found)) if walked[..at].contains(found) => "is a repeat of an earlier one in small pages",
        (Some(expected), Some(_)) if walked.contains(expected) => {
            "is elsewhere in small pages: the order is not stable"
        }
        (Some(_), Some(_)) => "is lost in small pages: does the order end in the id?",
        (Some(_), None) if walk_ended => "is lost in small pages: next_cursor was null too early",
        (None, Some(_)) => "is in small pages but not in one large page",
        _ => return None,
    };
    Some(format!("row {} {fault}", at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_how_small_pages_differ() {
        let whole = [1, 2, 3].map(Value::from);
        let cases: [(&[i32], bool, Option<&str>); 7] = [
            (&[1, 2, 3], true, None),
            (&[1, 2], false, None),
            (&[1, 2], true, Some("row 3 is lost in small pages: next_cursor")),
            (&[1, 3], true, Some("row 2 is lost in small pages: does")),
            (&[1, 1, 2], true, Some("row 2 is a repeat")),
            (&[2, 1, 3], true, Some("row 1 is elsewhere")),
            (&[1, 2, 3, 4], true, Some("row 4 is in small pages but not")),
        ];
        for (walked, ended, expected) in cases {
            let found =
                first_difference(&whole, &walked.iter().map(|row| Value::from(*row)).collect::<Vec<_>>(), ended);
            assert_eq!(found.as_deref().map(|fault| &fault[..expected.map_or(0, str::len)]), expected, "{walked:?}");
        }
    }
}
