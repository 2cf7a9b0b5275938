//! Recognises what a tool made, which is not the author's work.

use std::ffi::OsStr;

use super::entry::Listing;

const FOLDERS: [&str; 4] = ["node_modules", "__pycache__", "site-packages", "CMakeFiles"];
/// The files with which venv, `CMake` and Cargo mark their folders.
const MARKS: [&str; 3] = ["pyvenv.cfg", "CMakeCache.txt", "CACHEDIR.TAG"];
/// How built files start: for Linux, Windows, macOS and Java, and then a library, a precompiled
/// header, and Visual Studio's objects and databases.
const BINARIES: [&[u8]; 8] = [
    b"\x7fELF",
    b"MZ\x90\0",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"!<arch>\n",
    b"gpch",
    b"\x64\x86",
    b"Microsoft C/C++ MSF",
];
/// How much of a file [`is_binary`] needs.
pub const START_BYTES: u64 = 20;

pub fn is_named(folder: &OsStr) -> bool {
    FOLDERS.iter().any(|&name| folder == name)
}

/// `CMake` can also build in the author's own folder, which has its `CMakeLists.txt`.
pub fn is_marked(folder: &Listing) -> bool {
    let has = |name: &str| folder.contains_key(OsStr::new(name));
    MARKS.into_iter().any(has) && !has("CMakeLists.txt")
}

pub fn is_binary(start: &[u8]) -> bool {
    BINARIES.iter().any(|binary| start.starts_with(binary))
}
