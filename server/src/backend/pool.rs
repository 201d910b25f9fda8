//! Kept-alive connections to Mappy.
//!
//! hyper-util's pool would spawn a task for each request, to take its connection back.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Incoming};
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper::header::{HOST, HeaderValue};
use hyper::{Request, Response, Uri};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use rustls::{ClientConfig, RootCertStore};
use tower::ServiceExt;
use url::{Position, Url};

/// Shorter than Apache's and nginx's keep-alive, so that a write is not sent down a connection as it closes.
const MAX_IDLE: Duration = Duration::from_secs(4);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// Also the most that an answer's headers may have. Each connection holds about two buffers.
const MAX_BUFFER_BYTES: usize = 16 << 10;

type Connection = SendRequest<Full<Bytes>>;

pub struct Pool {
    connector: HttpsConnector<HttpConnector>,
    address: Uri,
    host: HeaderValue,
    /// With the time since which each has been idle, the longest first.
    idle: Mutex<VecDeque<(Instant, Connection)>>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unanswered {
    #[error("{0:#}")]
    NotSent(anyhow::Error),
    #[error("{0:#}")]
    Lost(anyhow::Error),
    #[error("the answer is too large")]
    TooLarge,
}

impl Pool {
    pub fn new(url: &Url) -> anyhow::Result<Self> {
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        // Divided among the host's addresses. `connect` bounds the whole, with TLS.
        tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
        let (tls, ciphers) = (HttpsConnectorBuilder::new(), Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
        // Plain HTTP must also work where the system has no certificates.
        let tls = if url.scheme() == "http" {
            let config = ClientConfig::builder_with_provider(ciphers).with_safe_default_protocol_versions()?;
            tls.with_tls_config(config.with_root_certificates(RootCertStore::empty()).with_no_client_auth())
        } else {
            tls.with_provider_and_platform_verifier(ciphers)?
        };
        Ok(Self {
            connector: tls.https_or_http().enable_http1().wrap_connector(tcp),
            address: url.as_str().parse()?,
            host: url[Position::BeforeHost..Position::AfterPort].parse()?,
            idle: Mutex::default(),
        })
    }

    /// Sends the request at most once, and reads the whole answer.
    pub async fn send(
        &self,
        mut request: Request<Full<Bytes>>,
        max_bytes: usize,
    ) -> Result<Response<Vec<u8>>, Unanswered> {
        request.headers_mut().insert(HOST, self.host.clone());
        loop {
            let (mut connection, is_new) = match self.take_idle().await {
                Some(connection) => (connection, false),
                None => (Box::pin(self.connect()).await.map_err(Unanswered::NotSent)?, true),
            };
            match connection.try_send_request(request).await {
                Ok(response) => {
                    let response = whole(response, max_bytes).await?;
                    self.idle().push_back((Instant::now(), connection));
                    return Ok(response);
                }
                // hyper gives a request back only if none of it was written.
                Err(mut error) => match error.take_message() {
                    Some(unsent) if !is_new => request = unsent,
                    Some(_) => return Err(Unanswered::NotSent(error.into_error().into())),
                    None => return Err(Unanswered::Lost(error.into_error().into())),
                },
            }
        }
    }

    async fn take_idle(&self) -> Option<Connection> {
        loop {
            let (_, mut connection) = {
                let mut idle = self.idle();
                while idle.pop_front_if(|(since, _)| since.elapsed() > MAX_IDLE).is_some() {}
                idle.pop_back()?
            };
            if connection.ready().await.is_ok() {
                return Some(connection);
            }
        }
    }

    async fn connect(&self) -> anyhow::Result<Connection> {
        let connected = tokio::time::timeout(CONNECT_TIMEOUT, self.connector.clone().oneshot(self.address.clone()));
        let stream = connected.await.context("cannot connect")?.map_err(anyhow::Error::from_boxed)?;
        let (connection, traffic) = Builder::new().max_buf_size(MAX_BUFFER_BYTES).handshake(stream).await?;
        tokio::spawn(traffic);
        Ok(connection)
    }

    fn idle(&self) -> MutexGuard<'_, VecDeque<(Instant, Connection)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn whole(response: Response<Incoming>, max_bytes: usize) -> Result<Response<Vec<u8>>, Unanswered> {
    let (head, mut body) = response.into_parts();
    let announced = usize::try_from(body.size_hint().lower()).ok().filter(|bytes| *bytes <= max_bytes);
    let mut whole = Vec::with_capacity(announced.ok_or(Unanswered::TooLarge)?);
    // Each piece is let go at once, so that the connection can read into the same buffer again.
    while let Some(frame) = body.frame().await {
        let piece = frame.map_err(|error| Unanswered::Lost(error.into()))?.into_data().unwrap_or_default();
        if whole.len() + piece.len() > max_bytes {
            return Err(Unanswered::TooLarge);
        }
        whole.extend_from_slice(&piece);
    }
    Ok(Response::from_parts(head, whole))
}
