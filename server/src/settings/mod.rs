//! Every setting: a flag, and an environment variable `MAPPY_MCP_<NAME>`.

mod clients;

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, ValueEnum, value_parser};
use ipnet::IpNet;
use jiff::tz::TimeZone;
use url::{Host, Url};

pub use clients::{OauthSettings, parse_redirect};

use crate::contract::{Effect, Language, Tool};
use crate::crypto::Secret;
use crate::metrics::MetricsSettings;

/// What `serve` and `demo` both take.
#[derive(Args, Clone, Debug)]
pub struct Settings {
    /// Address to listen on
    #[arg(long, env = "MAPPY_MCP_LISTEN", default_value = "127.0.0.1:8750", value_name = "ADDRESS")]
    pub listen: SocketAddr,

    #[command(flatten)]
    pub store: StoreSettings,

    /// Highest phase of tools to serve [default: all]
    #[arg(long, env = "MAPPY_MCP_PHASE", value_parser = value_parser!(u8).range(1..), help_heading = "Tools")]
    pub phase: Option<u8>,

    /// Serve no tool that writes
    #[arg(long, env = "MAPPY_MCP_READ_ONLY", help_heading = "Tools", value_name = "BOOL", value_parser = BoolishValueParser::new())]
    #[arg(action = ArgAction::Set, num_args = 0..=1, default_value = "false", default_missing_value = "true")]
    pub read_only: bool,

    /// Language of tool descriptions and messages
    #[arg(long, env = "MAPPY_MCP_LANGUAGE", default_value = "both", ignore_case = true, help_heading = "Tools")]
    pub language: Language,

    /// Time zone in which a date is a whole day; it must be Mappy's
    #[arg(long, env = "MAPPY_MCP_TIME_ZONE", default_value = "Asia/Tokyo", value_parser = TimeZone::get, help_heading = "Tools")]
    pub time_zone: TimeZone,

    /// What a large write needs before it runs
    #[arg(long, env = "MAPPY_MCP_CONFIRMATION", default_value = "human", ignore_case = true, help_heading = "Tools")]
    pub confirmation: Confirmation,

    /// Size above which a page is cut to fewer rows, and a series is refused
    #[arg(long, env = "MAPPY_MCP_PAGE_BYTES", default_value_t = 65_536, help_heading = "Tools")]
    #[arg(value_parser = value_parser!(u32).range(2_048..=1_048_576))]
    pub page_bytes: u32,

    /// Reads a minute for each connection
    #[arg(long, env = "MAPPY_MCP_RATE_READ", default_value_t = 60, value_parser = positive(), help_heading = "Limits")]
    pub rate_read: u32,

    /// Writes a minute for each connection
    #[arg(long, env = "MAPPY_MCP_RATE_WRITE", default_value_t = 10, value_parser = positive(), help_heading = "Limits")]
    pub rate_write: u32,

    /// Calls an hour for each person with each client
    #[arg(long, env = "MAPPY_MCP_RATE_CLIENT", default_value_t = 1_000, value_parser = positive(), help_heading = "Limits")]
    pub rate_client: u32,

    /// Calls an hour for a whole client, such as all users of claude.ai [default: no limit]
    #[arg(long, env = "MAPPY_MCP_RATE_WHOLE_CLIENT", value_parser = positive(), help_heading = "Limits")]
    pub rate_whole_client: Option<u32>,

    /// Open connections for each replica
    #[arg(long, env = "MAPPY_MCP_MAX_CONNECTIONS", default_value_t = 4_096, value_parser = positive(), help_heading = "Limits")]
    pub max_connections: u32,

    /// Requests in flight for each replica; one person may have half of them
    #[arg(long, env = "MAPPY_MCP_MAX_IN_FLIGHT", default_value_t = 1_024, value_parser = positive(), help_heading = "Limits")]
    pub max_in_flight: u32,

    /// Requests to Mappy at once for each replica; one person may have a quarter of them
    #[arg(long, env = "MAPPY_MCP_BACKEND_CONCURRENCY", default_value_t = 64, value_parser = positive(), help_heading = "Limits")]
    pub backend_concurrency: u32,

    /// Time for a client to send a request's headers, and again for its body
    #[arg(long, env = "MAPPY_MCP_REQUEST_TIMEOUT_MS", default_value_t = 10_000, value_parser = positive(), help_heading = "Limits")]
    pub request_timeout_ms: u32,

    /// Time for Mappy to answer a read or a preview, with its one retry
    #[arg(long, env = "MAPPY_MCP_READ_TIMEOUT_MS", default_value_t = 10_000, value_parser = positive(), help_heading = "Limits")]
    pub read_timeout_ms: u32,

    /// Time for Mappy to answer a write
    #[arg(long, env = "MAPPY_MCP_WRITE_TIMEOUT_MS", default_value_t = 30_000, value_parser = positive(), help_heading = "Limits")]
    pub write_timeout_ms: u32,

    /// Record what reads return, not only its size
    #[arg(long, env = "MAPPY_MCP_AUDIT_READS", help_heading = "Operations", value_name = "BOOL", value_parser = BoolishValueParser::new())]
    #[arg(action = ArgAction::Set, num_args = 0..=1, default_value = "false", default_missing_value = "true")]
    pub audit_reads: bool,

    /// Unshipped audit events at which tool calls are refused
    #[arg(long, env = "MAPPY_MCP_AUDIT_BACKLOG", default_value_t = 500_000, value_parser = positive(), help_heading = "Operations")]
    pub audit_backlog: u32,

    /// Least severe level to log: off, error, warn, info or debug
    #[arg(long, env = "MAPPY_MCP_LOG", default_value = "info", value_name = "LEVEL", help_heading = "Operations")]
    pub log: tracing::level_filters::LevelFilter,

    /// Time to keep serving after SIGTERM while /ready fails, so that a load balancer can notice
    #[arg(long, env = "MAPPY_MCP_DRAIN_MS", default_value_t = 0, help_heading = "Operations")]
    pub drain_ms: u32,

    #[command(flatten)]
    pub metrics: MetricsSettings,

    /// Web origins that may call the server, besides its own, loopback and the built-in clients'
    #[arg(
        long,
        env = "MAPPY_MCP_ALLOWED_ORIGINS",
        value_delimiter = ',',
        value_name = "URLS",
        help_heading = "Network"
    )]
    pub allowed_origins: Vec<Url>,

    /// Host names that reach the server, besides the public URL's
    #[arg(
        long,
        env = "MAPPY_MCP_ALLOWED_HOSTS",
        value_delimiter = ',',
        value_name = "HOSTS",
        help_heading = "Network"
    )]
    pub allowed_hosts: Vec<String>,

    /// Networks whose X-Forwarded-For is believed, such as the load balancer's subnets
    #[arg(
        long,
        env = "MAPPY_MCP_TRUSTED_PROXIES",
        value_delimiter = ',',
        value_name = "CIDRS",
        help_heading = "Network"
    )]
    #[arg(value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,

    #[command(flatten)]
    pub oauth: OauthSettings,
}

#[derive(Args, Clone, Debug)]
pub struct StoreSettings {
    /// Redis 7 or Valkey, for replicas: redis://[:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS
    #[arg(long, env = "MAPPY_MCP_REDIS_URL", hide_env_values = true, value_name = "URL", help_heading = "Store")]
    pub redis_url: Option<Secret>,

    /// Directory of the embedded store, which is used when there is no Redis
    #[arg(long, env = "MAPPY_MCP_DATA_DIR", value_name = "DIR", help_heading = "Store")]
    pub data_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Confirmation {
    /// The person approves it on a page
    Human,
    /// The preview's token is enough
    Token,
}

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

impl Settings {
    /// Whether `PHASE` and `READ_ONLY` leave the tool in.
    pub fn serves(&self, tool: &Tool) -> bool {
        self.has_phase_of(tool) && (tool.effect == Effect::Read || !self.read_only)
    }

    pub fn has_phase_of(&self, tool: &Tool) -> bool {
        self.phase.is_none_or(|phase| tool.phase <= phase)
    }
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

fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

fn network(text: &str) -> Result<IpNet, ipnet::AddrParseError> {
    let text = text.trim();
    text.parse::<std::net::IpAddr>().map(IpNet::from).or_else(|_| text.parse())
}
