use mimalloc::sys::{mi_option_generic_collect, mi_option_purge_delay};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Free memory goes back to the system after 25 ms, not a second, or a busy server would keep its last few bursts.
    mimalloc::option_set(mi_option_purge_delay, 25);
    // mimalloc looks for free memory only while allocating. At its default pace, a quiet server would stay at its peak.
    mimalloc::option_set(mi_option_generic_collect, 1_000);
    mappy_mcp::cli::main()
}
