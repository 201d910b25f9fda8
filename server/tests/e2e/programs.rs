//! Runs the real binary, and the Node and Python scripts that lie beside the suites.

// The integration tests share this module, and each binary uses only part of it.
#![allow(dead_code)]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use tokio::process::{Child, Command};

use crate::harness::eventually;

/// A path below server/tests/e2e.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("server/tests/e2e").join(relative)
}

/// Without the settings in the environment of whoever runs the tests, which could name a real deployment.
pub fn mappy_mcp() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mappy-mcp"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("MAPPY_MCP_")) {
        command.env_remove(name);
    }
    command
}

/// A script below server/tests/e2e, on the Node of package.json.
pub fn node(script: &str) -> Command {
    interpret("node_modules/.bin/node", script)
}

/// A script below server/tests/e2e, with the packages of requirements.txt.
pub fn python(script: &str) -> Command {
    interpret(".venv/bin/python", script)
}

fn interpret(interpreter: &str, script: &str) -> Command {
    let mut command = Command::new(path(interpreter));
    command.arg(path(script));
    command
}

/// The standard output of a command that must succeed.
pub async fn output(command: &mut Command) -> String {
    let ran = command.stdin(Stdio::null()).kill_on_drop(true).output().await;
    let ran = ran.unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.as_std()));
    let (stdout, stderr) = (String::from_utf8_lossy(&ran.stdout), String::from_utf8_lossy(&ran.stderr));
    assert!(ran.status.success(), "{:?} failed with {}\n{stdout}\n{stderr}", command.as_std(), ran.status);
    stdout.into_owned()
}

/// A program in the background, killed when this is dropped.
pub struct Process {
    child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let to_log = || File::options().append(true).open(log.path()).unwrap();
        let child = command.stdin(Stdio::null()).stdout(to_log()).stderr(to_log()).kill_on_drop(true).spawn();
        Self { child: child.unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.as_std())), log }
    }

    pub fn id(&self) -> u32 {
        self.child.id().expect("a running process")
    }

    /// Its standard output and error so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Waits until `look` finds something in the log, and fails with the log if the program ends first.
    pub async fn wait_for<T>(&mut self, what: &str, look: impl Fn(&str) -> Option<T>) -> T {
        eventually(what, async || {
            let (ended, log) = (self.child.try_wait().unwrap(), self.log());
            let found = look(&log);
            assert!(found.is_some() || ended.is_none(), "the program ended before {what}:\n{log}");
            found
        })
        .await
    }

    /// With SIGKILL, unless it has ended.
    pub async fn kill(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.child.kill().await.unwrap();
        }
    }

    /// With SIGTERM. Returns once it has ended.
    pub async fn terminate(&mut self) -> ExitStatus {
        output(Command::new("sh").args(["-c", &format!("kill -TERM {}", self.id())])).await;
        self.child.wait().await.unwrap()
    }
}

/// `mappy-mcp demo` on a free port.
pub struct Demo {
    pub process: Process,
    /// Without a trailing slash.
    pub origin: String,
    pub mcp_url: String,
    /// The content of demo.json.
    pub published: Value,
    pub directory: TempDir,
}

impl Demo {
    pub async fn start(flags: &[&str]) -> Self {
        let directory = TempDir::new().unwrap();
        let mut command = mappy_mcp();
        command.args(["demo", "--listen", "127.0.0.1:0", "--data-dir"]).arg(directory.path()).args(flags);
        let mut process = Process::start(&mut command);
        let published = process.wait_for("demo.json", |_| fs::read(directory.path().join("demo.json")).ok()).await;
        let published: Value = serde_json::from_slice(&published).unwrap();
        let mcp_url = published["mcp_url"].as_str().unwrap().to_owned();
        Self { process, origin: mcp_url.trim_end_matches("/mcp").to_owned(), mcp_url, published, directory }
    }

    pub fn token(&self, login: &str) -> &str {
        let account = self.published["accounts"].as_array().unwrap().iter().find(|account| account["login"] == login);
        account.unwrap()["access_token"].as_str().unwrap()
    }
}
