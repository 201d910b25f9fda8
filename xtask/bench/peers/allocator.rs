//! The allocator of the Rust peers, set up as mappy-mcp's is.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PURGE_DELAY_MS: std::ffi::c_long = 25;

pub fn configure() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
}
