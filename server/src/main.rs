use std::thread;
use std::time::Duration;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RETURN_MEMORY_EVERY: Duration = Duration::from_secs(10);

fn main() -> std::process::ExitCode {
    // By itself mimalloc hands free memory back only while it is busy, so a quiet server would keep a burst's peak.
    thread::spawn(|| {
        loop {
            thread::sleep(RETURN_MEMORY_EVERY);
            mimalloc::collect(true);
        }
    });
    mappy_mcp::cli::main()
}
