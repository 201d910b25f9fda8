use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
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
    assert_says(&flow.authorize(&[]).await, 200, "Documented 127.0.0.1");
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
