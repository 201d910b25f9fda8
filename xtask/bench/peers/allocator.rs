//! The allocator of the Rust peers, set up as mappy-mcp's is.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub fn configure() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 25);
    mimalloc::option_set(mimalloc::sys::mi_option_generic_collect, 1_000);
}
