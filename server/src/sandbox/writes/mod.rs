//! Writes. A tool turns its input into a `Plan` of steps, each one `Action` on one location. The same plan is what a
//! preview shows, what an approval is checked against, and what is then carried out, at once or as a batch.

mod action;
pub mod batch;
pub mod google;
mod listing;
mod operation;
mod plan;
mod review;

pub use action::{Action, Step};
pub use listing::ListingEdit;
pub use operation::{Commit, Operation, settle};
pub use plan::Plan;
pub use review::Review;
