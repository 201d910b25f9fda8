//! `mappy-mcp sandbox`, and running the stand-in Mappy for the demo.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use jiff::tz::TimeZone;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::process;
use crate::clock::Clock;
use crate::crypto::Secret;
use crate::http;
use crate::sandbox::{Config, Sandbox};
use crate::settings::strong;

#[derive(Args)]
pub struct SandboxCommand {
    /// Address to listen on; anyone who reaches it can sign in, so it must be on loopback
    #[arg(long, env = "MAPPY_MCP_LISTEN", default_value = "127.0.0.1:8751", value_name = "ADDRESS")]
    listen: SocketAddr,

    /// The secret that the server signs its requests with (required)
    #[arg(long, env = "MAPPY_MCP_BACKEND_SECRET", hide_env_values = true, value_name = "SECRET")]
    backend_secret: Option<Secret>,

    /// The server's address, to which a browser returns after signing in
    #[arg(long, env = "MAPPY_MCP_PUBLIC_URL", default_value = "http://127.0.0.1:8750", value_name = "URL")]
    public_url: Url,

    /// Where to keep its data [default: a temporary directory]
    #[arg(long, env = "MAPPY_MCP_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// Time zone in which a date is a whole day
    #[arg(long, env = "MAPPY_MCP_TIME_ZONE", default_value = "Asia/Tokyo", value_parser = TimeZone::get)]
    time_zone: TimeZone,

    #[command(flatten)]
    seeding: Seeding,
}

#[derive(Args)]
pub struct Seeding {
    /// Give the owner's chain this many stores when the data is first made [default: 120]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u16).range(120..=5_000))]
    stores: Option<u16>,
}

impl SandboxCommand {
    pub async fn run(self) -> anyhow::Result<()> {
        let backend_secret = strong("BACKEND_SECRET", self.backend_secret.as_ref())?.expose().to_owned();
        let listener = bind_loopback(self.listen)?;
        let (data_dir, _temporary) = kept_or_temporary(self.data_dir)?;
        let server_url = self.public_url.origin().ascii_serialization();
        let config =
            Config { data_dir, backend_secret, server_url, time_zone: self.time_zone, clock: Clock::default() };
        let sandbox = open(config, self.seeding).await?;
        let stop = CancellationToken::new();
        process::cancel_on_signal(stop.clone())?;
        println!("The sandbox is at http://{}; give that to `serve` as MAPPY_MCP_BACKEND_URL.", listener.local_addr()?);
        serve(sandbox, listener, stop).await
    }
}

pub fn bind_loopback(address: SocketAddr) -> anyhow::Result<TcpListener> {
    ensure!(
        address.ip().is_loopback(),
        "--listen must be a loopback address: anyone who reaches the sandbox can sign in"
    );
    http::bind(address)
}

/// A temporary directory is removed when its guard is dropped.
pub fn kept_or_temporary(kept: Option<PathBuf>) -> anyhow::Result<(PathBuf, Option<TempDir>)> {
    if let Some(directory) = kept {
        return Ok((directory, None));
    }
    let temporary = TempDir::with_prefix("mappy-mcp-")?;
    Ok((temporary.path().to_owned(), Some(temporary)))
}

pub async fn open(config: Config, seeding: Seeding) -> anyhow::Result<Sandbox> {
    let directory = config.data_dir.clone();
    std::fs::create_dir_all(&directory).with_context(|| format!("cannot create {}", directory.display()))?;
    tokio::task::spawn_blocking(move || Sandbox::open_with_chain(config, seeding.stores)).await?
}

pub async fn serve(sandbox: Sandbox, listener: TcpListener, stop: CancellationToken) -> anyhow::Result<()> {
    let listener = axum::serve::ListenerExt::tap_io(listener, |socket| drop(socket.set_nodelay(true)));
    let routes = axum::serve(listener, sandbox.router()).with_graceful_shutdown(stop.clone().cancelled_owned());
    let (served, ()) = tokio::join!(routes, sandbox.run_worker(stop));
    Ok(served?)
}
