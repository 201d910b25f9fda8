//! Refresh tokens, which rotate.
//!
//! A token is `grant.family.generation.tag`. The family is a secret that only the client holds, and the store has its
//! hash; the tag is a hash of it with a salt that only the store holds. So neither side alone can make a token, a
//! repeated refresh can be given the same successor, and a token of any age is recognised from one small record.

use std::time::Duration;

use aws_lc_rs::constant_time::verify_slices_are_equal;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::crypto::{hash, random_token};
use crate::identity::GrantId;

/// How long a token still works after its successor's first use. Clients send one token twice, over a minute apart.
const GRACE: Duration = Duration::from_secs(2 * 60);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chain {
    family_hash: String,
    salt: String,
    /// The generation that has not been used yet.
    pub newest: u64,
    /// When the earlier generations were first used, latest first, within the grace period.
    first_uses: Vec<Timestamp>,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    text: &'a str,
    pub grant: GrantId,
    family: &'a str,
    pub generation: u64,
}

impl Chain {
    /// Starts a chain, and returns it with its first token.
    pub fn begin(grant: GrantId) -> (Self, String) {
        let family = random_token();
        let chain =
            Self { family_hash: hash(&[family.as_bytes()]), salt: random_token(), newest: 0, first_uses: Vec::new() };
        let token = chain.token(grant, &family, 0);
        (chain, token)
    }

    fn token(&self, grant: GrantId, family: &str, generation: u64) -> String {
        let tag = hash(&[self.salt.as_bytes(), family.as_bytes(), &generation.to_be_bytes()]);
        format!("{grant}.{family}.{generation}.{tag}")
    }

    pub fn successor(&self, token: Token) -> String {
        self.token(token.grant, token.family, token.generation + 1)
    }

    pub fn has_issued(&self, token: Token) -> bool {
        let genuine = self.token(token.grant, token.family, token.generation);
        verify_slices_are_equal(genuine.as_bytes(), token.text.as_bytes()).is_ok()
            && hash(&[token.family.as_bytes()]) == self.family_hash
            && token.generation <= self.newest
    }

    pub fn is_superseded(&self, token: Token, now: Timestamp) -> bool {
        let Some(place) = (self.newest - token.generation).checked_sub(2) else { return false };
        self.first_uses.get(place as usize).is_none_or(|successor_used| now >= *successor_used + GRACE)
    }

    pub fn advanced(&self, now: Timestamp) -> Self {
        let recent = self.first_uses.iter().copied().take_while(|used| now < *used + GRACE);
        Self { newest: self.newest + 1, first_uses: [now].into_iter().chain(recent).collect(), ..self.clone() }
    }
}

impl<'a> Token<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut parts = text.split('.');
        Some(Self {
            text,
            grant: parts.next()?.parse().ok()?,
            family: parts.next()?,
            generation: parts.next()?.parse().ok()?,
        })
    }
}
