//! The `queenside` command.

use mimalloc::{MiMalloc, option_set, sys};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

fn main() -> std::process::ExitCode {
    // By default mimalloc keeps what is freed for seconds, which under load breaks the memory
    // bound. Give back buffers from 4 MiB at once and the rest soon; any sooner costs page faults.
    option_set(sys::mi_option_arena_purge_immediate_size, 4096);
    option_set(sys::mi_option_purge_delay, 25);
    queenside::run()
}
