//! Signed links to report files. Whoever has one may open the file for an hour.

use aws_lc_rs::hmac;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jiff::Timestamp;
use serde::Deserialize;

const LIFETIME_SECONDS: i64 = 3600;

pub struct Links(hmac::Key);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Proof {
    expires: i64,
    signature: String,
}

impl Links {
    pub fn new(secret: &str) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()))
    }

    pub fn url(&self, host: &str, report: i64, now: Timestamp) -> String {
        let target = target(report, now.as_second() + LIFETIME_SECONDS);
        format!("http://{host}{target}&signature={}", URL_SAFE_NO_PAD.encode(hmac::sign(&self.0, target.as_bytes())))
    }

    pub fn allows(&self, report: i64, proof: &Proof, now: Timestamp) -> bool {
        let signature = URL_SAFE_NO_PAD.decode(&proof.signature).unwrap_or_default();
        now.as_second() < proof.expires
            && hmac::verify(&self.0, target(report, proof.expires).as_bytes(), &signature).is_ok()
    }
}

fn target(report: i64, expires: i64) -> String {
    format!("/reports/{report}?expires={expires}")
}
