//! One of an author's files.

use std::path::PathBuf;

pub struct File {
    /// Its path inside the submission, or its name if it is the submission.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}
