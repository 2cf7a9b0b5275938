//! Reads what one author hands in, which is a source file or a folder.

pub mod choice;
pub mod file;

use std::{
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use self::{
    choice::{Choice, Wanted, choose},
    file::File,
};
use super::language;

/// Judges take far less. These limits keep one wrong upload from holding up a class.
pub const MAX_BYTES: u64 = 16 << 20;
pub const MAX_ENTRIES: usize = 2000;

pub struct Submission {
    pub files: Vec<File>,
    pub is_folder: bool,
    pub choice: Choice,
}

/// Why a submission cannot be tested.
pub enum Refusal {
    Unreadable(io::Error),
    UnknownExtension,
    /// A single file is not a regular one, or is too large.
    UnfitFile,
    TooLarge,
    /// A folder has only these files, and these links that lead to none of its files.
    NoSource {
        files: Vec<PathBuf>,
        links: Vec<PathBuf>,
    },
    /// Any of these files could be the program.
    Unclear(Vec<PathBuf>),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

/// Whether a tool made this entry, and not the author. `__MACOSX` comes with a zip from macOS.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

impl Submission {
    pub fn read(path: &Path, wanted: &Wanted) -> Result<Self, Refusal> {
        if path.is_dir() { Self::read_folder(path, wanted) } else { Self::read_file(path) }
    }

    fn read_file(path: &Path) -> Result<Self, Refusal> {
        let (language, _) = language::of(path).ok_or(Refusal::UnknownExtension)?;
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() > MAX_BYTES {
            return Err(Refusal::UnfitFile);
        }
        let file =
            File { path: path.file_name().unwrap_or_default().into(), bytes: fs::read(path)? };
        let choice = Choice { language, entry: 0, helpers: Vec::new() };
        Ok(Self { files: vec![file], is_folder: false, choice })
    }

    fn read_folder(folder: &Path, wanted: &Wanted) -> Result<Self, Refusal> {
        let folder = folder.canonicalize()?;
        let (mut paths, mut links, mut bytes) = (Vec::new(), Vec::new(), 0);
        let walk = WalkDir::new(&folder).min_depth(1).into_iter();
        for (count, entry) in walk.filter_entry(|it| !is_hidden(it.file_name())).enumerate() {
            let entry = entry.map_err(io::Error::from)?;
            let path = entry.path().strip_prefix(&folder).unwrap_or(entry.path()).to_owned();
            let is_inside = |target: PathBuf| target.starts_with(&folder) && target.is_file();
            if entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(is_inside) {
                links.push(path);
            } else if entry.path().is_file() {
                bytes = entry.path().metadata()?.len().saturating_add(bytes);
                paths.push(path);
            }
            if count >= MAX_ENTRIES || bytes > MAX_BYTES {
                return Err(Refusal::TooLarge);
            }
        }
        paths.sort();
        links.sort();
        if paths.iter().all(|path| language::of(path).is_none()) {
            return Err(Refusal::NoSource { files: paths, links });
        }

        let read = |path: PathBuf| Ok(File { bytes: fs::read(folder.join(&path))?, path });
        let files = paths.into_iter().map(read).collect::<io::Result<Vec<_>>>()?;
        let choice = choose(&files, wanted).map_err(Refusal::Unclear)?;
        Ok(Self { files, is_folder: true, choice })
    }
}
