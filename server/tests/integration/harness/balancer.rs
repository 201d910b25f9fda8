//! A load balancer that sends each request to the next replica.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tokio::net::TcpListener;

pub fn start(listener: TcpListener, replicas: Vec<String>) {
    let (client, turn) = (super::http(), Arc::new(AtomicUsize::new(0)));
    let route = async move |request: Request| {
        forward(&client, &replicas[turn.fetch_add(1, Ordering::Relaxed) % replicas.len()], request).await
    };
    let listener = axum::serve::ListenerExt::tap_io(listener, |socket| socket.set_nodelay(true).unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(route)).into_future());
}

pub async fn forward(client: &reqwest::Client, replica: &str, request: Request) -> Response {
    let (mut head, body) = request.into_parts();
    head.headers.remove("transfer-encoding");
    let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    match client.request(head.method, format!("{replica}{}", head.uri)).headers(head.headers).body(body).send().await {
        Ok(response) => axum::http::Response::from(response).map(Body::new),
        Err(_) => StatusCode::BAD_GATEWAY.into_response(),
    }
}
