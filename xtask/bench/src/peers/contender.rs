//! Starts one of the four servers, and gives it callers.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use aws_lc_rs::hmac;
use futures_util::future::try_join_all;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use redis::aio::MultiplexedConnection;
use serde_json::json;
use tempfile::NamedTempFile;
use ulid::Ulid;

use super::connection::Connection;
use crate::canned::Data;
use crate::client::{Client, http};
use crate::options::Server;
use crate::process::{Process, free_address};
use crate::{BACKEND_SECRET, Bench, SECRET, name};

const PEOPLE: usize = 16;

/// What the servers of one workload share.
pub struct Stage<'a> {
    pub bench: &'a Bench,
    pub data: &'a Data,
    backend_url: &'a str,
    redis: Process,
    connection: MultiplexedConnection,
    token_key: NamedTempFile,
}

pub struct Contender<'a> {
    pub stage: &'a Stage<'a>,
    pub server: Server,
    pub process: Process,
    pub clients: Vec<Client>,
    /// They stay open from round to round.
    pub connections: Vec<Connection>,
    pub calls: Cell<usize>,
    /// The last data that was parsed and found right. The same bytes again need no second parse.
    pub verified: RefCell<Vec<u8>>,
}

/// The key with which mappy-mcp signs access tokens under `SECRET`. The peers get the same one.
fn token_key() -> hmac::Tag {
    let purpose = b"access-token";
    let framed = [&(purpose.len() as u64).to_be_bytes()[..], purpose].concat();
    hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, SECRET.as_bytes()), &framed)
}

impl<'a> Stage<'a> {
    pub async fn new(bench: &'a Bench, data: &'a Data, backend_url: &'a str) -> Result<Self> {
        let (redis, token_key_file) = (Process::redis().await?, NamedTempFile::new()?);
        std::fs::write(&token_key_file, token_key())?;
        let patient = redis::AsyncConnectionConfig::new().set_response_timeout(None);
        let connection =
            redis::Client::open(redis.redis_url())?.get_multiplexed_async_connection_with_config(&patient).await?;
        Ok(Self { bench, data, backend_url, redis, connection, token_key: token_key_file })
    }

    pub async fn launch(&self, server: Server) -> Result<Process> {
        let address = free_address()?;
        let mut command = match server {
            Server::MappyMcp => self.bench.serve(&address, self.backend_url, Some(&self.redis)),
            Server::Rmcp | Server::Proxy => Command::new(std::env::current_exe()?.with_file_name(name(server))),
            Server::Fastmcp => {
                let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/fastmcp");
                let mut python = Command::new(folder.join(".venv/bin/python"));
                python.arg(folder.join("server.py"));
                python
            }
        };
        if self.bench.options.scale > 1 {
            command.env("MAPPY_MCP_PAGE_BYTES", "1048576");
        }
        command
            .envs([("PEER_LISTEN", &*address), ("PEER_REDIS_URL", &self.redis.redis_url())])
            .envs([("PEER_BACKEND_URL", self.backend_url), ("PEER_BACKEND_SECRET", BACKEND_SECRET)])
            .envs([("PEER_TOOLS_FILE", &*self.bench.tools_file), ("PEER_TOKEN_KEY_FILE", self.token_key.path())]);
        self.bench.cores.pinned(|| Process::start(&mut command, address))?.listening().await
    }

    /// A grant in Redis and its access token. The proxy's callers sign for the backend themselves.
    async fn token(&self, server: Server, origin: &str, person: usize) -> Result<String> {
        let (grant, now) = (Ulid::generate().to_string(), chrono::Utc::now().timestamp());
        redis::cmd("SET")
            .arg(format!("mappy-mcp:grant:{grant}"))
            .arg("{}")
            .exec_async(&mut self.connection.clone())
            .await?;
        let (audience, key) = match server {
            Server::Proxy => ("mappy-api".to_owned(), EncodingKey::from_secret(BACKEND_SECRET.as_bytes())?),
            _ => (format!("{origin}/mcp"), EncodingKey::from_secret(token_key().as_ref())?),
        };
        let claims = json!({
            "iss": origin, "aud": audience, "sub": format!("user:{person}"), "grant": grant,
            "client_id": "https://claude.ai/oauth/mcp-oauth-client-metadata", "scope": self.bench.all_scopes(),
            "jti": Ulid::generate().to_string(), "iat": now, "exp": now + 3_600,
        });
        let header = Header { typ: Some("at+jwt".into()), ..Header::new(Algorithm::HS256) };
        Ok(jsonwebtoken::encode(&header, &claims, &key)?)
    }

    /// Waits until mappy-mcp has shipped its audit events. The peers only append theirs.
    pub async fn audit_shipped(&self) -> Result<()> {
        let mut connection = self.connection.clone();
        while redis::cmd("XLEN").arg("mappy-mcp:audit").query_async::<u64>(&mut connection).await? > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(redis::cmd("UNLINK").arg("peer:audit").exec_async(&mut connection).await?)
    }
}

impl<'a> Contender<'a> {
    pub async fn start(stage: &'a Stage<'a>, server: Server, connections: usize) -> Result<Self> {
        let (process, http) = (stage.launch(server).await?, http()?);
        let mut clients = Vec::new();
        for person in 1..=PEOPLE {
            let (url, token) = (format!("{}/mcp", process.url()), stage.token(server, &process.url(), person).await?);
            clients.push(Client { http: http.clone(), url, token, modern: stage.bench.options.modern });
        }
        let connections = try_join_all((0..connections).map(async |_| Connection::open(&process.url()).await)).await?;
        Ok(Self { stage, server, process, clients, connections, calls: Cell::default(), verified: RefCell::default() })
    }
}
