//! A TCP relay to a loopback port, which can hold its bytes back or be pointed elsewhere.

use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::watch;

use crate::harness::listen;

pub struct Relay {
    pub port: u16,
    target: Arc<watch::Sender<Option<u16>>>,
}

impl Relay {
    pub fn to(port: u16) -> Self {
        let (listener, target) = (listen().0, Arc::new(watch::Sender::new(Some(port))));
        let relay = Self { port: listener.local_addr().unwrap().port(), target: target.clone() };
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(join(near, target.subscribe()));
            }
        });
        relay
    }

    /// Connections stay open, but nothing more gets through.
    pub fn hold(&self) {
        self.target.send_replace(None);
    }

    /// For new connections, as a changed DNS record is.
    pub fn point_at(&self, port: u16) {
        self.target.send_replace(Some(port));
    }
}

async fn join(near: TcpStream, target: watch::Receiver<Option<u16>>) -> std::io::Result<()> {
    let Some(port) = *target.borrow() else { return Ok(()) };
    let far = TcpStream::connect(("127.0.0.1", port)).await?;
    near.set_nodelay(true).and(far.set_nodelay(true))?;
    let ((from_near, to_near), (from_far, to_far)) = (near.into_split(), far.into_split());
    tokio::select! {
        ended = pass(from_near, to_far, target.clone()) => ended,
        ended = pass(from_far, to_near, target) => ended,
    }
}

async fn pass(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    mut target: watch::Receiver<Option<u16>>,
) -> std::io::Result<()> {
    let mut bytes = vec![0; 16 << 10];
    loop {
        let count = from.read(&mut bytes).await?;
        if count == 0 || target.wait_for(Option::is_some).await.is_err() {
            return Ok(());
        }
        to.write_all(&bytes[..count]).await?;
    }
}
