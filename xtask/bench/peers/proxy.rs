//! The baseline: passes bytes between the client and the backend, and does nothing else.

mod allocator;

use std::env;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::Response;
use axum::serve::ListenerExt;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    allocator::configure();
    let (client, backend) = (reqwest::Client::builder().no_proxy().build()?, env::var("PEER_BACKEND_URL")?);
    let forward = async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
        let answer = client.request(method, format!("{backend}{uri}")).headers(headers).body(body).send().await;
        answer.map(|answer| Response::from(answer).map(Body::new)).map_err(|_| StatusCode::BAD_GATEWAY)
    };
    let routes = axum::Router::new().route("/health", axum::routing::get("ok")).fallback(forward);
    let listener = tokio::net::TcpListener::bind(env::var("PEER_LISTEN")?).await?;
    Ok(axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), routes).await?)
}
