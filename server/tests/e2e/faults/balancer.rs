//! A load balancer with health checks. Like an ALB, it never sends a request a second time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::IntoResponse;

use crate::harness::{eventually, forward, http, listen};

#[derive(Clone)]
pub struct Balancer {
    pub url: String,
    ready: Arc<Mutex<Vec<String>>>,
}

impl Balancer {
    pub fn start() -> Self {
        let (listener, url) = listen();
        let (ready, client, turn) = (Arc::<Mutex<Vec<String>>>::default(), http(), Arc::new(AtomicUsize::new(0)));
        let balancer = Self { url, ready: ready.clone() };
        let route = async move |request: Request| {
            let ready = ready.lock().unwrap().clone();
            match turn.fetch_add(1, Ordering::Relaxed).checked_rem(ready.len()) {
                Some(index) => forward(&client, &ready[index], request).await,
                None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
            }
        };
        let listener = axum::serve::ListenerExt::tap_io(listener, |socket| drop(socket.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(route)).into_future());
        balancer
    }

    /// Sends the replica traffic whenever its `/ready` says so, until its port closes. Returns once it has some.
    pub async fn add(&self, replica: &str) {
        let (ready, url, client) = (self.ready.clone(), replica.to_owned(), http());
        tokio::spawn(async move {
            loop {
                let check = client.get(format!("{url}/ready")).send().await;
                {
                    let mut ready = ready.lock().unwrap();
                    ready.retain(|other| *other != url);
                    match check {
                        Ok(answer) if answer.status() == 200 => ready.push(url.clone()),
                        Err(error) if error.is_connect() => return,
                        _ => {}
                    }
                }
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        });
        let is_ready = || self.ready.lock().unwrap().iter().any(|url| url == replica);
        eventually("a replica to be ready", async || is_ready().then_some(())).await;
    }

    /// Returns once the health checks have found every replica gone.
    pub async fn emptied(&self) {
        eventually("no replica to be ready", async || self.ready.lock().unwrap().is_empty().then_some(())).await;
    }
}
