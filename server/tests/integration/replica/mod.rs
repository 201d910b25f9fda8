//! A replica as an operator meets it: its bounds, its store and its commands.

mod bounds;
mod commands;
mod store;
mod stored;
