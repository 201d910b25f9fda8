use std::thread;
use std::time::Duration;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// With the default of a second, a busy server keeps the memory of its last few bursts.
const KEEP_FREE_MEMORY_MS: std::ffi::c_long = 25;
const RETURN_MEMORY_EVERY: Duration = Duration::from_secs(10);

fn main() -> std::process::ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, KEEP_FREE_MEMORY_MS);
    // By itself mimalloc hands free memory back only while it is busy, so a quiet server would keep a burst's peak.
    thread::spawn(|| {
        loop {
            thread::sleep(RETURN_MEMORY_EVERY);
            mimalloc::collect(true);
        }
    });
    mappy_mcp::cli::main()
}
