use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use mappy_mcp::oauth::{Code, addresses, documents};
use serde_json::{Value, json};

use super::browser::assert_says;
use super::flow::{Flow, REDIRECT, works};
use crate::harness::{World, listen};

/// A client's own web server.
struct Host {
    url: String,
    /// The answers still to give.
    answers: Arc<Mutex<Vec<Response>>>,
}

impl Host {
    fn start() -> Self {
        let ((listener, url), answers) = (listen(), Arc::<Mutex<Vec<Response>>>::default());
        let left = answers.clone();
        let answer = async move || left.lock().unwrap().pop().unwrap_or(StatusCode::GONE.into_response());
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
        Self { url, answers }
    }

    fn id(&self) -> String {
        format!("{}/client.json", self.url)
    }

    fn document(&self, changes: Value) -> String {
        let mut document = json!({"client_id": self.id(), "client_name": "Documented", "redirect_uris": [REDIRECT]});
        document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        document.to_string()
    }

    fn answer_once(&self, answer: impl IntoResponse) {
        self.answers.lock().unwrap().push(answer.into_response());
    }

    fn unasked(&self) -> usize {
        self.answers.lock().unwrap().len()
    }
}

#[tokio::test]
async fn a_document_is_fetched_once_and_kept_as_long_as_it_says() {
    let host = Host::start();
    let world = World::with(&["--client-hosts", &host.url]).await;
    let flow = Flow::of(&world, &host.id());
    let prefers_a_key = json!({
        "token_endpoint_auth_method": "private_key_jwt",
        "token_endpoint_auth_methods_supported": ["private_key_jwt", "none"],
    });
    host.answer_once(([("cache-control", "public, max-age=600")], host.document(prefers_a_key)));
    assert!(works(&world, &flow.connect().await.access).await);

    host.answer_once(host.document(json!({"client_name": "Renamed"})));
    world.clock.advance(Duration::from_secs(300));
    assert_says(&flow.authorize(&[]).await, 200, "127.0.0.1 (Documented)");
    world.clock.advance(Duration::from_secs(300));
    assert_says(&flow.authorize(&[]).await, 200, "Renamed");
}

#[tokio::test]
async fn a_faulty_document_is_refused_with_its_cause() {
    let host = Host::start();
    let world = World::with(&["--client-hosts", &host.url]).await;
    let flow = Flow::of(&world, &host.id());
    let cases = [
        (json!({"client_id": format!("{}/other.json", host.url)}), "not the document's URL"),
        (json!({"token_endpoint_auth_method": "private_key_jwt"}), "token_endpoint_auth_method none"),
        (json!({"client_secret": "shared"}), "no secret"),
        (json!({"client_name": null}), "not JSON with"),
        (json!({"redirect_uris": []}), "at least one"),
        (json!({"padding": "x".repeat(20_000)}), "over 16 KiB"),
    ];
    for (changes, cause) in cases {
        host.answer_once(host.document(changes));
        assert_says(&flow.authorize(&[]).await, 400, cause);
    }
    host.answer_once(StatusCode::BAD_GATEWAY);
    assert_says(&flow.authorize(&[]).await, 503, "could not be fetched");

    host.answer_once(host.document(json!({"redirect_uris": ["https://other.example/back"]})));
    assert_says(&flow.authorize(&[("redirect_uri", "https://other.example/back")]).await, 400, "not allowed");
}

#[tokio::test]
async fn nothing_is_fetched_but_the_very_url_on_an_allowed_host() {
    let (host, stranger) = (Host::start(), Host::start());
    let world = World::with(&["--client-hosts", &host.url, "--rate-register", "1"]).await;
    stranger.answer_once(stranger.document(json!({})));
    assert_says(&Flow::of(&world, &stranger.id()).authorize(&[]).await, 400, "host is not allowed");

    host.answer_once((StatusCode::FOUND, [("location", stranger.id())]));
    for path in ["", "/", "/a/../client.json", "/client.json#part"] {
        assert_says(&Flow::of(&world, &format!("{}{path}", host.url)).authorize(&[]).await, 400, "plain form");
    }
    let flow = Flow::of(&world, &host.id());
    assert_says(&flow.authorize(&[]).await, 400, "HTTP 302");
    host.answer_once(host.document(json!({})));
    assert_says(&flow.authorize(&[]).await, 429, "too many");
    assert_eq!((host.unasked(), stranger.unasked()), (1, 1));
}

#[tokio::test]
async fn a_document_cannot_pass_for_another_client() {
    let host = Host::start();
    let world = World::with(&["--client-hosts", &host.url]).await;
    host.answer_once(host.document(json!({"client_name": "Claude"})));
    let page = Flow::of(&world, &host.id()).authorize(&[]).await;
    assert_says(&page, 200, "Connect 127.0.0.1 (Claude) to Mappy?");
}

#[tokio::test]
async fn strangers_can_neither_flood_a_host_nor_lock_its_client_out() {
    let host = Host::start();
    let world = World::with(&["--client-hosts", &host.url]).await;
    let known = Flow::of(&world, &host.id());
    host.answer_once(host.document(json!({})));
    known.connect().await;
    world.clock.advance(Duration::from_secs(7 * 24 * 3_600));

    let mut statuses = Vec::new();
    for number in 0..32 {
        host.answer_once(StatusCode::NOT_FOUND);
        statuses.push(Flow::of(&world, &format!("{}/{number}", host.url)).authorize(&[]).await.status.as_u16());
    }
    assert_eq!(statuses, [vec![400; 30], vec![429; 2]].concat());
    assert!(works(&world, &known.connect().await.access).await);
    assert_eq!(host.unasked(), 2);
    world.clock.advance(Duration::from_secs(60));
    assert_says(&known.authorize(&[]).await, 400, "HTTP 404");
}

#[tokio::test]
async fn without_the_setting_the_addresses_decide_and_only_for_https() {
    let (host, world) = (Host::start(), World::start().await);
    host.answer_once(host.document(json!({})));
    assert_says(&Flow::of(&world, &host.id()).authorize(&[]).await, 400, "host is not allowed");
    assert_says(&Flow::of(&world, &host.id().replace("http:", "app:")).authorize(&[]).await, 400, "must be https");
    assert_says(&Flow::of(&world, &host.id().replace("http:", "https:")).authorize(&[]).await, 400, "not public");
    assert_eq!(host.unasked(), 1);
}

/// What the guard makes of a host, when the resolver gives these addresses. Nothing here opens a socket.
async fn guard(host: &str, resolved: &[&str]) -> Result<Vec<IpAddr>, Code> {
    let url = format!("https://{host}/client.json").parse().unwrap();
    let resolver = async |_| Ok(resolved.iter().map(|address| address.parse().unwrap()).collect());
    addresses::resolve(&url, false, resolver).await.map_err(|error| error.code)
}

#[tokio::test]
async fn a_host_passes_only_if_every_address_is_public() {
    let public = "1.2.3.4 100.128.0.1 172.32.0.1 223.1.1.1 2400:1::1 2001:200::1 ::ffff:1.2.3.4 64:ff9b::1.2.3.4";
    let inner = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 \
        192.168.1.1 198.19.0.1 198.51.100.1 203.0.113.1 224.0.0.1 255.255.255.255 :: ::1 fd00::1 fe80::1 fec0::1 ff02::1 \
        ::ffff:10.0.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1.2.3.4 2002:a00:1::1 2001::1 \
        2001:db8::1 3fff::1";
    let as_host = |address: &str| if address.contains(':') { format!("[{address}]") } else { address.to_owned() };
    for address in public.split_whitespace() {
        let checked = Ok(vec![address.parse().unwrap()]);
        assert_eq!(guard("client.example", &[address]).await, checked);
        assert_eq!(guard(&as_host(address), &[]).await, checked);
    }
    for address in inner.split_whitespace() {
        for resolved in [&[address][..], &["1.2.3.4", address], &[address, "1.2.3.4"]] {
            assert_eq!(guard("client.example", resolved).await, Err(Code::InvalidClient), "{resolved:?}");
        }
        assert_eq!(guard(&as_host(address), &["1.2.3.4"]).await, Err(Code::InvalidClient), "{address}");
    }
    for spelling in ["2130706433", "0x7f.1", "012.0.0.1"] {
        assert_eq!(guard(spelling, &["1.2.3.4"]).await, Err(Code::InvalidClient), "{spelling}");
    }
    assert_eq!(guard("client.example", &[]).await, Err(Code::Unavailable));
}

#[tokio::test]
async fn a_fetch_goes_to_the_address_that_was_checked() {
    let host = Host::start();
    // No resolver knows this name, so only the given address can lead to the document.
    let id = host.id().replace("127.0.0.1", "client.invalid");
    host.answer_once(host.document(json!({"client_id": id})));
    let (document, _) = documents::fetch(&id.parse().unwrap(), &[Ipv4Addr::LOCALHOST.into()]).await.unwrap();
    assert_eq!(document.client_name, "Documented");
}
