//! The environment variables that a source is built and run with.

use std::{env, ffi::OsString};

/// The variables that a system, or a manager of versions, needs in order to find and start a tool.
const KEPT: [&str; 12] = [
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "VOLTA_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "APPDATA",
    "LOCALAPPDATA",
    "PATHEXT",
    "SYSTEMROOT",
    "USERPROFILE",
];
const KEPT_PREFIXES: [&str; 5] = ["ASDF_", "JENV_", "MISE_", "NODENV_", "PYENV_"];

const FIXED: [(&str, &str); 4] =
    [("LC_ALL", "C.UTF-8"), ("LANGUAGE", "en"), ("TZ", "UTC"), ("ONLINE_JUDGE", "1")];

/// A small, fixed environment, so that the user's locale or options cannot change what is printed.
pub fn fixed() -> Vec<(OsString, OsString)> {
    let is_kept = |(name, _): &(OsString, OsString)| {
        let name = name.to_string_lossy().to_uppercase();
        KEPT.contains(&&*name) || KEPT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    };
    env::vars_os().filter(is_kept).chain(own()).collect()
}

/// The user's environment, which may say where a compiler's headers and libraries are. Its messages
/// are in English, because they are read.
pub fn inherited() -> Vec<(OsString, OsString)> {
    env::vars_os().chain(own()).collect()
}

fn own() -> [(OsString, OsString); 4] {
    FIXED.map(|(name, value)| (name.into(), value.into()))
}
