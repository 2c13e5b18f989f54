//! Arguments in, exit code out.

mod cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PURGE_DELAY_MS: std::ffi::c_long = 5;

fn main() -> std::process::ExitCode {
    // By default, the memory of a large page is kept for a second, which is longer than most scans.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    cli::main()
}
