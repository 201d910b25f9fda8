//! The paths of the pages that link to each other.

pub const HOME: &str = "/";
pub const CONSENT: &str = "/oauth/consent";
pub const CONNECTIONS: &str = "/connections";
pub const DONE: &str = "/done";
pub const SIGN_IN: &str = "/sign-in";
pub const SIGN_OUT: &str = "/sign-out";

/// Asks Mappy who is signed in, and then goes to the page.
pub fn sign_in(page: &str) -> String {
    format!("{SIGN_IN}?to={}", form_urlencoded::byte_serialize(page.as_bytes()).collect::<String>())
}
