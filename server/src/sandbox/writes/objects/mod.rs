//! The four kinds of object that a write can change. Each file says how its kind is read, changed and recorded.

mod attributes;
pub mod listing;
pub mod media;
pub mod post;
mod present;
pub mod reply;

pub use listing::ListingEdit;
pub use post::PostEdit;
pub use present::Present;
