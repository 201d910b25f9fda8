//! The docs site at /docs. build.rs makes it from the catalog that this binary was built with.

use axum::Router;
use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use super::notice::Notice;
use super::words::t;

/// Each file's path and text, sorted by path.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn routes() -> Router {
    Router::new()
        // The pages' links are relative, so a folder needs its slash.
        .route("/docs", get(async || Redirect::to("/docs/")))
        .route("/docs/", get(async || page("")))
        .route("/docs/{*path}", get(async |Path(path): Path<String>| page(&path)))
}

fn page(path: &str) -> Response {
    let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    if let Some((path, text)) = find(&format!("{path}{index}")) {
        let headers = [
            (CONTENT_TYPE, media_type(path)),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-cache"),
        ];
        return (headers, text).into_response();
    }
    match find(&format!("{path}/index.html")).or_else(|| find(&format!("{path}.html"))) {
        Some((path, _)) => Redirect::to(&format!("/docs/{path}")).into_response(),
        None => Notice::no_such_page().then("/docs/", t("ドキュメントの目次へ", "To the docs")).into_response(),
    }
}

fn find(path: &str) -> Option<(&'static str, &'static str)> {
    FILES.binary_search_by_key(&path, |(path, _)| path).ok().map(|index| FILES[index])
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
