//! The addresses and secrets of a deployment, and whether they are safe to run with.

use anyhow::{Context, ensure};
use clap::Args;
use url::{Host, Url};

use crate::crypto::Secret;

/// Who the server is and where Mappy is. `demo` makes up its own, so that it can never reach a real Mappy.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Deployment")]
pub struct Deployment {
    /// The address that clients use, such as https://mcp.mappy.example.com (required)
    #[arg(long, env = "MAPPY_MCP_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<Url>,

    /// Signs tokens and cursors: 32 or more random characters (required)
    #[arg(long, env = "MAPPY_MCP_SECRET", hide_env_values = true)]
    pub secret: Option<Secret>,

    /// A second secret that is accepted but never signed with, for rotation
    #[arg(long, env = "MAPPY_MCP_PREVIOUS_SECRET", hide_env_values = true, value_name = "SECRET")]
    pub previous_secret: Option<Secret>,

    #[command(flatten)]
    pub backend: BackendSettings,

    /// Mappy's page that signs a browser in for this server [default: BACKEND_URL/mcp/sign-in]
    #[arg(long, env = "MAPPY_MCP_SIGN_IN_URL", value_name = "URL")]
    pub sign_in_url: Option<Url>,
}

#[derive(Args, Clone, Debug)]
pub struct BackendSettings {
    /// Mappy's address, below which /api/mcp lies (required)
    #[arg(long, env = "MAPPY_MCP_BACKEND_URL", value_name = "URL")]
    pub backend_url: Option<Url>,

    /// Signs requests to Mappy, which holds it too: 32 or more random characters (required)
    #[arg(long, env = "MAPPY_MCP_BACKEND_SECRET", hide_env_values = true, value_name = "SECRET")]
    pub backend_secret: Option<Secret>,
}

/// A `Deployment` that is complete and safe to run.
#[derive(Clone, Debug)]
pub struct Site {
    /// The public URL's origin, without a trailing slash.
    pub origin: String,
    /// The `aud` of access tokens: the MCP endpoint's URL.
    pub audience: String,
    pub secret: Secret,
    pub previous_secret: Option<Secret>,
    pub backend: BackendAddress,
    pub sign_in_url: Url,
}

#[derive(Clone, Debug)]
pub struct BackendAddress {
    /// Without a trailing slash or the API's prefix.
    pub url: String,
    pub secret: Secret,
}

impl Deployment {
    pub fn check(&self) -> anyhow::Result<Site> {
        let secret = strong("SECRET", self.secret.as_ref())?;
        let previous_secret = self.previous_secret.as_ref().filter(|secret| !secret.expose().is_empty());
        let previous_secret = previous_secret.map(|secret| strong("PREVIOUS_SECRET", Some(secret))).transpose()?;
        let backend = self.backend.check()?;
        ensure!(
            backend.secret != secret && Some(&backend.secret) != previous_secret.as_ref(),
            "MAPPY_MCP_BACKEND_SECRET must differ from MAPPY_MCP_SECRET and MAPPY_MCP_PREVIOUS_SECRET"
        );
        let public_url = self.public_url.as_ref().with_context(|| missing("PUBLIC_URL"))?;
        ensure!(
            public_url.scheme() == "https" || (public_url.scheme() == "http" && is_loopback(public_url)),
            "MAPPY_MCP_PUBLIC_URL must be https, unless it is on loopback"
        );
        ensure!(
            matches!(public_url.path().trim_end_matches('/'), "" | "/mcp") && public_url.query().is_none(),
            "MAPPY_MCP_PUBLIC_URL must be a host without a path: the server needs /.well-known at its root"
        );
        let origin = public_url.origin().ascii_serialization();
        let default_sign_in = || Url::parse(&format!("{}/mcp/sign-in", backend.url));
        let sign_in_url = self.sign_in_url.clone().map_or_else(default_sign_in, Ok)?;
        Ok(Site { audience: format!("{origin}/mcp"), origin, secret, previous_secret, backend, sign_in_url })
    }
}

impl BackendSettings {
    pub fn check(&self) -> anyhow::Result<BackendAddress> {
        let secret = strong("BACKEND_SECRET", self.backend_secret.as_ref())?;
        let url = self.backend_url.as_ref().with_context(|| missing("BACKEND_URL"))?;
        ensure!(
            matches!(url.scheme(), "http" | "https") && url.query().is_none() && url.password().is_none(),
            "MAPPY_MCP_BACKEND_URL must be an http or https URL without a query or a password"
        );
        let url = url.as_str().trim_end_matches('/').trim_end_matches(crate::contract::BACKEND_PREFIX);
        Ok(BackendAddress { url: url.to_owned(), secret })
    }
}

impl Site {
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }
}

/// The secret, if it is set and hard to guess.
pub fn strong(name: &str, secret: Option<&Secret>) -> anyhow::Result<Secret> {
    const HOW: &str = "Make one with: openssl rand -hex 32";
    let secret = secret.with_context(|| format!("{}. {HOW}", missing(name)))?;
    ensure!(!secret.is_weak(), "MAPPY_MCP_{name} is weak: it needs 32 or more random characters. {HOW}");
    Ok(secret.clone())
}

fn missing(name: &str) -> String {
    format!("MAPPY_MCP_{name} (--{}) is not set", name.to_lowercase().replace('_', "-"))
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
