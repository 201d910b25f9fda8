//! Secrets, signatures and hashes.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use aws_lc_rs::{constant_time, digest, hmac};
use base64::Engine;
pub use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;

/// A setting that must never reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn random() -> Self {
        Self(random_token())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// Checking only the length would accept `aaaa…` and `changemechangeme…`.
    pub fn is_weak(&self) -> bool {
        let distinct: std::collections::HashSet<u8> = self.0.bytes().collect();
        let repeats_itself =
            (1..=self.0.len() / 2).any(|step| self.0.as_bytes().starts_with(&self.0.as_bytes()[step..]));
        self.0.len() < 32 || distinct.len() < 10 || repeats_itself
    }
}

impl FromStr for Secret {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Secret(..)")
    }
}

/// Signs with the current secret and also accepts the previous one, so that rotation signs nobody out.
pub struct Keyring {
    keys: Vec<hmac::Key>,
}

impl Keyring {
    /// Shorter tags than this are never accepted.
    pub const MIN_TAG_BYTES: usize = 10;

    pub fn new(current: &Secret, previous: Option<&Secret>) -> Self {
        let key = |secret: &Secret| hmac::Key::new(hmac::HMAC_SHA256, secret.expose().as_bytes());
        Self { keys: std::iter::once(current).chain(previous).map(key).collect() }
    }

    /// `purpose` prevents a tag that was made for one use from being accepted for another.
    pub fn sign(&self, purpose: &str, parts: &[&[u8]]) -> hmac::Tag {
        tag(&self.keys[0], purpose, parts)
    }

    /// The tags under the current and the previous secret, in that order.
    pub fn sign_with_each(&self, purpose: &str, parts: &[&[u8]]) -> impl Iterator<Item = hmac::Tag> {
        self.keys.iter().map(move |key| tag(key, purpose, parts))
    }

    /// Whether `claimed` is a tag of ours, or the start of one.
    pub fn verify(&self, purpose: &str, parts: &[&[u8]], claimed: &[u8]) -> bool {
        claimed.len() >= Self::MIN_TAG_BYTES
            && self.sign_with_each(purpose, parts).any(|tag| {
                let expected = tag.as_ref().get(..claimed.len());
                expected.is_some_and(|expected| constant_time::verify_slices_are_equal(expected, claimed).is_ok())
            })
    }
}

fn tag(key: &hmac::Key, purpose: &str, parts: &[&[u8]]) -> hmac::Tag {
    hmac::sign(key, &framed(std::iter::once(purpose.as_bytes()).chain(parts.iter().copied())))
}

/// A name for a store key that does not reveal its parts. It is unkeyed, so it outlives a rotation.
pub fn hash(parts: &[&[u8]]) -> String {
    BASE64.encode(digest::digest(&digest::SHA256, &framed(parts.iter().copied())))
}

/// Prefixes each part with its length, so that `ab, c` and `a, bc` differ.
fn framed<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    for part in parts {
        bytes.extend_from_slice(&(part.len() as u64).to_be_bytes());
        bytes.extend_from_slice(part);
    }
    bytes
}

/// 256 random bits as 43 URL-safe characters.
pub fn random_token() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    BASE64.encode(bytes)
}
