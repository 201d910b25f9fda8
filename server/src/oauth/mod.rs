//! The authorization server: tokens and the grants behind them.

pub mod access;
pub mod grants;
