//! Parses the flags that are given in seconds.

use std::time::Duration;

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| duration.as_secs() <= 31_536_000)
        .ok_or("give a number of seconds, of at most one year")
}

pub fn timeout(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|duration| !duration.is_zero()).ok_or("a timeout must be above 0")
}
