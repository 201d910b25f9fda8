//! The demo's two private files.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::logins::Logins;
use crate::app::App;
use crate::crypto::random_token;
use crate::sandbox::LOGINS;

/// Scripts read this file. It exists only while the demo is serving.
pub const PUBLISHED: &str = "demo.json";
const IDENTITY: &str = "demo-secrets.json";

/// The values that keep tokens valid after a restart, even on another port.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    pub secret: String,
    pub backend_secret: String,
    pub audience: String,
}

impl Identity {
    pub fn load_or_create(directory: &Path, origin: &str) -> anyhow::Result<Self> {
        withdraw(directory)?;
        let file = directory.join(IDENTITY);
        if file.exists() {
            return serde_json::from_slice(&std::fs::read(&file)?)
                .with_context(|| format!("{} is damaged; delete it", file.display()));
        }
        let identity =
            Self { secret: random_token(), backend_secret: random_token(), audience: format!("{origin}/mcp") };
        write_private(directory, IDENTITY, &identity)?;
        Ok(identity)
    }
}

pub async fn publish(directory: &Path, app: &App, logins: &Logins) -> anyhow::Result<()> {
    let mut accounts = Vec::new();
    for login in LOGINS {
        accounts.push(json!({"login": login.login, "kind": login.kind, "user_id": login.id, "access_token": logins.token(login).await?}));
    }
    let backend = &app.site.backend;
    let published = json!({"mcp_url": app.site.url("/mcp"), "accounts": accounts, "backend_url": backend.url, "backend_secret": backend.secret.expose()});
    write_private(directory, PUBLISHED, &published)
}

pub fn withdraw(directory: &Path) -> std::io::Result<()> {
    let file = directory.join(PUBLISHED);
    if file.exists() { std::fs::remove_file(file) } else { Ok(()) }
}

/// A temporary file has mode 0600, and renaming it means that no reader sees half of it.
fn write_private(directory: &Path, name: &str, content: &impl Serialize) -> anyhow::Result<()> {
    std::fs::create_dir_all(directory)?;
    let mut file = tempfile::NamedTempFile::new_in(directory)?;
    writeln!(file, "{}", serde_json::to_string_pretty(content)?)?;
    file.persist(directory.join(name))?;
    Ok(())
}
