//! Tests several submissions at once. The jobs are futures on one thread, because the work is done in
//! other processes, and so dropping them stops every program.

use std::{num::NonZero, ops::ControlFlow, thread};

use futures_util::{StreamExt, stream};
use sysinfo::System;
use tokio::sync::oneshot;

use crate::runner::process::CLOCK_FACTOR;

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// One job for each core, as far as the machine has `memory_bytes` for each.
pub fn usual(memory_bytes: u64) -> usize {
    let total = System::new().map_or(0, |mut system| {
        system.refresh_memory();
        system.cgroup_limits().map_or(system.total_memory(), |it| it.total_memory)
    });
    usize::try_from(total / memory_bytes).unwrap_or(usize::MAX).clamp(1, cores())
}

/// With more jobs than this, waiting for a core could make a program run out of time by the clock.
pub fn most() -> usize {
    cores() * (CLOCK_FACTOR as usize - 1)
}

/// Passes each result to `take` in the order of `works`, until that fails or breaks. A slow work holds back the
/// results after it, but not the works.
pub async fn in_order<T, E>(
    jobs: usize,
    works: impl Iterator<Item = impl Future<Output = T>>,
    mut take: impl AsyncFnMut(T) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let (works, results): (Vec<_>, Vec<_>) = works
        .map(|work| {
            let (sender, result) = oneshot::channel();
            (Box::pin(async { _ = sender.send(work.await) }), result)
        })
        .unzip();
    let working = async {
        stream::iter(works).for_each_concurrent(jobs, |work| work).await;
        std::future::pending().await
    };
    let taking = async {
        for result in results {
            let Ok(result) = result.await else { break };
            if take(result).await?.is_break() {
                break;
            }
        }
        Ok(())
    };
    tokio::select! {
        biased;
        result = taking => result,
        never = working => never,
    }
}
