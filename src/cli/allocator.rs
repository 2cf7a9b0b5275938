//! Makes the allocator give memory back. Left alone, mimalloc keeps what is freed until long after,
//! and one overload that follows another would break the service's memory bound.

use std::time::Duration;

use mimalloc::{collect, option_set, sys};

/// Runs for as long as the service does.
pub async fn trim() {
    // Buffers from 4 MiB go back at once. Smaller ones wait to be used again, as a page fault for
    // every 4 KiB would halve the speed of ordinary batches.
    option_set(sys::mi_option_arena_purge_immediate_size, 4096);
    option_set(sys::mi_option_purge_delay, 25);
    // Mimalloc notices that the delay is over only when it is asked, or when more is freed.
    loop {
        tokio::time::sleep(Duration::from_millis(100)).await;
        collect(false);
    }
}
