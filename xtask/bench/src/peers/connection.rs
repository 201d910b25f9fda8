//! Exactly one connection. Asked again too soon, reqwest's pool would open a second.

use std::time::Instant;

use anyhow::Result;
use axum::body::Bytes;
use http_body_util::BodyExt;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::header::HOST;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::Mutex;

use crate::client::checked;
use crate::load::Sample;

pub struct Connection(Mutex<SendRequest<reqwest::Body>>);

impl Connection {
    pub async fn open(url: &str) -> Result<Self> {
        let socket = TcpStream::connect(url.trim_start_matches("http://")).await?;
        socket.set_nodelay(true)?;
        let (sender, traffic) = handshake(TokioIo::new(socket)).await?;
        tokio::spawn(traffic);
        Ok(Self(Mutex::new(sender)))
    }

    pub async fn timed(&self, request: reqwest::RequestBuilder) -> Result<(Sample, Bytes)> {
        let request = request.build()?;
        let (host, path) = (request.url().authority().parse()?, request.url().path().parse()?);
        let mut request = hyper::Request::try_from(request)?;
        request.headers_mut().insert(HOST, host);
        *request.uri_mut() = path;
        let mut sender = self.0.lock().await;
        sender.ready().await?;
        let started = Instant::now();
        let response = sender.send_request(request).await?;
        checked(response.status(), response.collect().await?.to_bytes(), started)
    }
}
