//! Reads what one author hands in, which is a source file, a folder or a zip. [`class`] finds the
//! authors, and [`choice`] the program among an author's files.

pub mod choice;
pub mod class;
mod entry;
pub mod file;
mod made;
mod platform;

use std::{
    io,
    path::{Path, PathBuf},
};

use self::{
    choice::{Choice, Wanted, choose},
    entry::{Entry, is_zip},
    file::File,
};
use super::language;

/// Judges take far less. These limits keep one wrong upload from holding up a class.
pub const MAX_BYTES: u64 = 16 << 20;
pub const MAX_ENTRIES: usize = 2000;
/// The most that a student's zips may take up inside a platform's zip.
const ZIP_BYTES: u64 = 256 << 20;

pub struct Submission {
    pub files: Vec<File>,
    /// Whether it has several files, which then keep their names.
    pub is_folder: bool,
    pub choice: Choice,
}

/// Why a submission cannot be tested.
pub enum Refusal {
    /// This file or folder inside it cannot be read. The path is empty for the submission itself.
    Unreadable(PathBuf, io::Error),
    UnknownExtension,
    TooLarge,
    /// It has only these files, and these links that lead to none of its files.
    NoSource {
        files: Vec<PathBuf>,
        links: Vec<PathBuf>,
    },
    /// Any of these files could be the program.
    Unclear(Vec<PathBuf>),
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Refusal {
    |error| Refusal::Unreadable(path.to_owned(), error)
}

impl Submission {
    /// The file where the program starts.
    pub fn program(&self) -> &Path {
        &self.files[self.choice.entry].path
    }

    fn read(path: &Path, work: &Entry, wanted: &Wanted) -> Result<Self, Refusal> {
        let mut contents = if work.is_folder() {
            Contents::of(work)?
        } else {
            work.read(0).map_err(unreadable(Path::new("")))?;
            if language::of(path).is_none() && !is_zip(path) {
                return Err(Refusal::UnknownExtension);
            }
            let name = path.file_name().unwrap_or_default();
            Contents { files: vec![(name.into(), work.clone())], ..Contents::default() }
        };
        // A zip that lies beside sources is a copy of them, or data.
        if !contents.has_source() && contents.zips().next().is_some() {
            contents = contents.unzipped()?;
        }
        if !contents.has_source() {
            let files = contents.files.into_iter().map(|(path, _)| path).collect();
            return Err(Refusal::NoSource { files, links: contents.links });
        }
        let files = contents.read()?;
        let choice = choose(&files, wanted).map_err(Refusal::Unclear)?;
        Ok(Self { is_folder: files.len() > 1, files, choice })
    }

    /// Whether a folder is one program, and so not a class.
    fn is_one_program(folder: &Entry, wanted: &Wanted) -> bool {
        let contents = Contents::of(folder).ok().filter(|it| it.zips().next().is_none());
        contents.and_then(|it| it.read().ok()).is_some_and(|it| choice::is_one_program(&it, wanted))
    }
}

/// An author's files by their paths, before they are read.
#[derive(Default)]
struct Contents {
    files: Vec<(PathBuf, Entry)>,
    links: Vec<PathBuf>,
    entries: usize,
    /// The folder on disk that a link may lead into.
    home: Option<PathBuf>,
}

impl Contents {
    fn of(folder: &Entry) -> Result<Self, Refusal> {
        let home = if let Entry::Disk(path) = folder { path.canonicalize().ok() } else { None };
        let mut contents = Self { home, ..Self::default() };
        contents.add(Path::new(""), folder).map(|()| contents)
    }

    fn add(&mut self, path: &Path, folder: &Entry) -> Result<(), Refusal> {
        let listing = folder.list().map_err(unreadable(path))?;
        // The top folder is the author's even if a tool has marked it.
        if made::is_marked(&listing) && self.entries > 0 {
            return Ok(());
        }
        for (name, entry) in listing.into_iter().filter(|(name, _)| !made::is_named(name)) {
            self.entries += 1;
            let path = path.join(name);
            match entry {
                _ if self.entries > MAX_ENTRIES => return Err(Refusal::TooLarge),
                Entry::Link(link) if self.is_inside(&link) => {
                    self.files.push((path, Entry::Disk(link)));
                }
                Entry::Link(_) => self.links.push(path),
                _ if entry.is_folder() => self.add(&path, &entry)?,
                Entry::Disk(file) if !file.is_file() => {}
                _ => self.files.push((path, entry)),
            }
        }
        Ok(())
    }

    fn is_inside(&self, link: &Path) -> bool {
        let target = link.canonicalize().ok().zip(self.home.as_ref());
        target.is_some_and(|(target, home)| target.starts_with(home) && target.is_file())
    }

    fn has_source(&self) -> bool {
        self.files.iter().any(|(path, _)| language::of(path).is_some())
    }

    fn zips(&self) -> impl Iterator<Item = &(PathBuf, Entry)> {
        self.files.iter().filter(|(path, _)| is_zip(path))
    }

    /// What the zips hold. If there are several, each is a folder with the zip's name.
    fn unzipped(&self) -> Result<Self, Refusal> {
        let (mut contents, mut room) = (Self::default(), ZIP_BYTES);
        let is_only = self.zips().count() == 1;
        for (path, zip) in self.zips() {
            let folder = zip.unzip(&mut room).map_err(unreadable(path))?;
            contents.add(if is_only { Path::new("") } else { path }, &folder)?;
        }
        Ok(contents)
    }

    /// Leaves out zips and built binaries. A size that a zip states is not trusted.
    fn read(self) -> Result<Vec<File>, Refusal> {
        let (mut files, mut room) = (Vec::new(), MAX_BYTES);
        for (path, entry) in self.files {
            let read = |limit| entry.read(limit).map_err(unreadable(&path));
            let is_source = language::of(&path).is_some();
            if is_source || !is_zip(&path) && !made::is_binary(&read(made::START_BYTES)?) {
                let bytes = read(room + 1)?;
                room = room.checked_sub(bytes.len() as u64).ok_or(Refusal::TooLarge)?;
                files.push(File { path, bytes });
            }
        }
        Ok(files)
    }
}
