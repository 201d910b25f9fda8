//! Which keys of free-form JSON must not be passed on.

use std::sync::LazyLock;

use regex::Regex;

/// Whether a key's name suggests that its value is a credential.
pub fn is_credential(key: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let words = "token|secret|passw|passphrase|credential|authoriz|bearer|cookie|signature|session|jwt|oauth";
        let keys = "(?:api|access|private|signing|encryption|auth)[-_ ]?key|^(?:auth|key|pwd|pin)$";
        Regex::new(&format!("(?i-u){words}|{keys}")).expect("a valid pattern")
    });
    WORDS.is_match(key)
}
