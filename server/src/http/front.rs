//! What every request meets before its route: the Host and Origin checks, CORS, and the bounds on bodies and load.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::header::{CONNECTION, HOST, ORIGIN, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, HeaderValue, Method, Request, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body as _, Incoming};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tower::ServiceExt;

use super::health;
use super::origins::{self, Origins};
use crate::app::App;
use crate::identity::ClientAddress;
use crate::mcp::{self, refusal};
use crate::oauth::resource;

const MAX_BODY_BYTES: usize = 256 << 10;

pub struct Front {
    pub app: Arc<App>,
    mcp: Arc<mcp::Server>,
    routes: Router,
    origins: Origins,
    in_flight: Semaphore,
}

impl Front {
    pub fn new(app: Arc<App>, mcp: Arc<mcp::Server>, routes: Router) -> Self {
        let in_flight = Semaphore::new(app.settings.max_in_flight as usize);
        // Without this, axum would prepare each handler anew for every request.
        Self { origins: Origins::new(&app), routes: routes.with_state(()), in_flight, mcp, app }
    }

    pub fn request_timeout(&self) -> Duration {
        Duration::from_millis(self.app.settings.request_timeout_ms.into())
    }

    pub async fn handle(&self, request: Request<Incoming>, peer: IpAddr) -> Response {
        let mut response = if health::PATHS.contains(&request.uri().path()) {
            self.route(request.map(|_| Body::empty())).await
        } else {
            self.guarded(request, peer).await
        };
        if self.app.draining.is_cancelled() {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }

    async fn guarded(&self, request: Request<Incoming>, peer: IpAddr) -> Response {
        if !self.origins.is_our_host(request.headers().get(HOST)) {
            return refusal(
                StatusCode::FORBIDDEN,
                "This Host is not the server's. See MAPPY_MCP_PUBLIC_URL and MAPPY_MCP_ALLOWED_HOSTS.",
                None,
            );
        }
        let origin = request.headers().get(ORIGIN);
        if origin.is_some_and(|origin| !self.origins.allows(origin)) {
            return refusal(
                StatusCode::FORBIDDEN,
                "This Origin may not call the server. See MAPPY_MCP_ALLOWED_ORIGINS.",
                None,
            );
        }
        let cross_origin = origin.filter(|_| origins::is_for_clients(request.uri().path())).cloned();
        let mut response = match &cross_origin {
            Some(_) if request.method() == Method::OPTIONS => origins::preflight(request.headers()),
            _ => self.bounded(request, peer).await.unwrap_or_else(|refused| refused),
        };
        if let Some(origin) = cross_origin {
            origins::share_with(origin, response.headers_mut());
        }
        response
    }

    async fn bounded(&self, request: Request<Incoming>, peer: IpAddr) -> Result<Response, Response> {
        let (mut head, body) = request.into_parts();
        // The body comes first, so that a slow sender holds a connection and nothing more.
        let body = self.read(body).await?;
        let _place = self.in_flight.try_acquire().map_err(|_| {
            self.app.metrics.limit_hit("in_flight");
            refusal(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again shortly.", Some(1))
        })?;
        let (host, uri) = (head.headers.get(HOST).cloned(), head.uri.clone());
        let mut response = if head.method == Method::POST && resource::PATHS.contains(&uri.path()) {
            mcp::post(&self.mcp, &head, &body).await.into_response()
        } else {
            head.extensions.insert(ClientAddress(self.client_address(&head.headers, peer)));
            self.route(Request::from_parts(head, body.into())).await
        };
        if let Some(challenge) = response.headers_mut().get_mut(WWW_AUTHENTICATE) {
            resource::point_to_metadata(challenge, &self.app.site, host.as_ref(), uri.path());
        }
        Ok(response)
    }

    async fn route(&self, request: Request<Body>) -> Response {
        self.routes.clone().oneshot(request).await.into_response()
    }

    async fn read(&self, mut body: Incoming) -> Result<Bytes, Response> {
        if body.size_hint().lower() <= MAX_BODY_BYTES as u64 {
            match timeout(self.request_timeout(), Limited::new(&mut body, MAX_BODY_BYTES).collect()).await {
                Ok(Ok(whole)) => return Ok(whole.to_bytes()),
                Ok(Err(error)) if error.is::<LengthLimitError>() => {}
                Ok(Err(_)) => return Err(refusal(StatusCode::BAD_REQUEST, "The body was cut off.", None)),
                Err(_) => return Err(refusal(StatusCode::REQUEST_TIMEOUT, "The body came too slowly.", Some(1))),
            }
        }
        // A client that is still sending would otherwise see a reset instead of the answer.
        tokio::spawn(timeout(Duration::from_secs(2), async move { while let Some(Ok(_)) = body.frame().await {} }));
        Err(refusal(StatusCode::PAYLOAD_TOO_LARGE, "The body is over 256 KiB. Send less in one call.", None))
    }

    /// Each proxy appends its peer, so the list is believed from the right, and only as far as trusted proxies wrote it.
    fn client_address(&self, headers: &HeaderMap, peer: IpAddr) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").into_iter().rev().map(|list| list.to_str().unwrap_or_default());
        let mut forwarded = lists.flat_map(|list| list.rsplit(',')).map(str::trim);
        let mut address = peer.to_canonical();
        while self.app.settings.trusted_proxies.iter().any(|proxies| proxies.contains(&address))
            && let Some(hop) = forwarded.next()
            && let Ok(hop) = hop.parse::<IpAddr>().or_else(|_| hop.parse::<std::net::SocketAddr>().map(|hop| hop.ip()))
        {
            address = hop.to_canonical();
        }
        address
    }
}
