//! A file or a folder, on disk or in a zip. A zip's files are unpacked one by one, when they are read.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    ffi::OsString,
    fs::{self, File},
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
    rc::Rc,
};

use zip::ZipArchive;

/// The deepest that a zip's folders may be nested.
const MAX_DEPTH: usize = 100;

pub type Listing = BTreeMap<OsString, Entry>;

#[derive(Clone)]
pub enum Entry {
    Disk(PathBuf),
    /// A symbolic link that is on disk at this path. In a zip, the path is empty.
    Link(PathBuf),
    Packed(Rc<RefCell<ZipArchive<BufReader<File>>>>, usize),
    Folder(Listing),
}

pub fn is_zip(name: &Path) -> bool {
    name.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder(_)) || matches!(self, Self::Disk(path) if path.is_dir())
    }

    /// What a folder holds, without hidden files and the `__MACOSX` of a zip from macOS.
    pub fn list(&self) -> io::Result<Listing> {
        let mut listing = Listing::new();
        match self {
            Self::Folder(own) => listing.clone_from(own),
            Self::Disk(path) => {
                for entry in fs::read_dir(path)? {
                    let entry = entry?;
                    let kind =
                        if entry.file_type()?.is_symlink() { Self::Link } else { Self::Disk };
                    listing.insert(entry.file_name(), kind(entry.path()));
                }
            }
            Self::Link(_) | Self::Packed(..) => return Err(io::ErrorKind::NotADirectory.into()),
        }
        listing.retain(|name, _| !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX");
        Ok(listing)
    }

    /// The start of a file, up to `limit` bytes.
    pub fn read(&self, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(limit, &mut bytes).map(|_| bytes)
    }

    fn copy(&self, limit: u64, to: &mut impl Write) -> io::Result<u64> {
        match self {
            Self::Packed(zip, at) => io::copy(&mut zip.borrow_mut().by_index(*at)?.take(limit), to),
            _ => io::copy(&mut self.open()?.take(limit), to),
        }
    }

    /// Opening a named pipe would wait for ever.
    fn open(&self) -> io::Result<File> {
        match self {
            Self::Disk(path) if path.metadata()?.is_file() => File::open(path),
            _ => Err(io::Error::other("it is not a regular file")),
        }
    }

    /// The folder that a zip holds. A student's zip in a platform's zip is first copied to a temporary
    /// file, and its size is taken from `room`.
    pub fn unzip(&self, room: &mut u64) -> io::Result<Self> {
        let file = if let Self::Packed(..) = self {
            let mut file = tempfile::tempfile()?;
            let size = self.copy(room.saturating_add(1), &mut file)?;
            *room = room.checked_sub(size).ok_or(io::ErrorKind::FileTooLarge)?;
            file
        } else {
            self.open()?
        };
        let zip = Rc::new(RefCell::new(ZipArchive::new(BufReader::new(file))?));
        let (contents, mut top) = (zip.borrow().metadata(), Listing::new());
        for at in 0..contents.len() {
            let file = contents.entry(at)?;
            // This drops a root and every `..`, so that the file stays inside the folder.
            let path = file.mangled_name()?;
            if path.iter().count() > MAX_DEPTH {
                return Err(io::Error::other(format!("it has folders more than {MAX_DEPTH} deep")));
            }
            let entry = if file.is_dir() {
                Self::Folder(Listing::new())
            } else if file.is_symlink() {
                Self::Link(PathBuf::new())
            } else {
                Self::Packed(Rc::clone(&zip), at)
            };
            insert(&mut top, path.iter(), entry)?;
        }
        Ok(Self::Folder(top))
    }
}

fn insert(listing: &mut Listing, mut path: std::path::Iter, entry: Entry) -> io::Result<()> {
    let Some(name) = path.next() else { return Ok(()) };
    let slot = listing.entry(name.to_owned());
    if path.clone().next().is_none() {
        slot.or_insert(entry);
        return Ok(());
    }
    match slot.or_insert(Entry::Folder(Listing::new())) {
        Entry::Folder(inner) => insert(inner, path, entry),
        _ => Err(io::Error::other("it has a file and a folder with the same name")),
    }
}
