//! Why a command could not do its work. Every such error exits with code 2.

use std::fmt::Display;

/// A message that is ready for standard error.
pub struct CliError(pub String);

impl CliError {
    pub fn new(cause: impl Display) -> Self {
        Self(format!("queenside: {cause}"))
    }
}
