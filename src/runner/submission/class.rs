//! Finds the students among the paths that the user gave, and what each of them handed in.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{
    Refusal, Submission, ZIP_BYTES,
    choice::Wanted,
    entry::{Entry, Listing, is_zip},
    made,
    platform::{self, Label},
};
use crate::{format::text::decode, runner::language};

pub struct Student {
    /// The submission's file or folder. Where a platform keeps the files apart, it is the first.
    pub path: PathBuf,
    pub name: String,
    /// It is empty unless a platform gives one.
    pub id: String,
    work: Entry,
}

impl Student {
    pub fn submission(&self, wanted: &Wanted) -> Result<Submission, Refusal> {
        Submission::read(&self.path, &self.work, wanted)
    }

    fn new(path: PathBuf, work: Entry) -> Self {
        // The path may be `.`, which does not say what the folder is called.
        let full = std::path::absolute(&path).unwrap_or_default();
        let name = full.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { path, name, id: String::new(), work }
    }
}

/// The students are in the order of the paths, and in a folder, in the order of its names.
pub fn students(paths: &[PathBuf], wanted: &Wanted) -> Vec<Student> {
    let found = paths.iter().flat_map(|path| {
        let entry = Entry::Disk(path.clone());
        class(path, &entry, paths.len() == 1, wanted).unwrap_or_else(|| vec![(path.clone(), entry)])
    });
    let (mut groups, mut places) = (Vec::<(Student, Vec<_>)>::new(), HashMap::new());
    for (path, entry) in found {
        let student = Student::new(path, entry);
        let Some(label) = label(&student.path) else {
            groups.push((student, Vec::new()));
            continue;
        };
        let who = [&label.title, &label.name, &label.id].map(String::clone);
        let at =
            *places.entry((student.path.parent().map(Path::to_owned), who)).or_insert_with(|| {
                groups.push((Student::new(student.path.clone(), student.work.clone()), Vec::new()));
                groups.len() - 1
            });
        groups[at].1.push((label, student));
    }
    groups.into_iter().map(|(student, parts)| gathered(student, parts)).collect()
}

fn label(path: &Path) -> Option<Label> {
    platform::label(path.file_name()?)
}

/// What a class holds. Anything else is one student's, and so is what cannot be read, because its row
/// then says why.
fn class(
    path: &Path,
    entry: &Entry,
    is_alone: bool,
    wanted: &Wanted,
) -> Option<Vec<(PathBuf, Entry)>> {
    if label(path).is_some() {
        return None;
    }
    let is_packed = is_zip(path) && !entry.is_folder();
    let mut folder = if is_packed { entry.unzip(&mut { ZIP_BYTES }).ok()? } else { entry.clone() };
    let (mut path, mut listing) = (path.to_owned(), folder.list().ok()?);
    // A zip of a folder holds that folder.
    if let Some((name, only)) =
        listing.first_key_value().filter(|_| is_packed && listing.len() == 1)
        && only.is_folder()
        && platform::label(name).is_none()
    {
        (path, folder) = (path.join(name), only.clone());
        listing = folder.list().ok()?;
    }
    let is_download = listing.keys().any(|name| platform::label(name).is_some());
    if !is_download && (is_packed && !is_alone || Submission::is_one_program(&folder, wanted)) {
        return None;
    }
    let found = listing.into_iter().filter_map(|(name, entry)| {
        let entry = if let Entry::Link(link) = entry { Entry::Disk(link) } else { entry };
        // A student may have made a virtual environment in the folder with the sources.
        let has_source = |it: &Listing| it.keys().any(|name| language::of(name.as_ref()).is_some());
        let is_made = entry.list().is_ok_and(|it| made::is_marked(&it) && !has_source(&it));
        (!is_made && !made::is_named(&name)).then(|| (path.join(name), entry))
    });
    Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty())
}

/// Gives a student the files of the latest attempt that has any, under their own names.
fn gathered(mut student: Student, mut parts: Vec<(Label, Student)>) -> Student {
    let Some((label, _)) = parts.first() else { return student };
    let name = if label.name.is_empty() { &label.id } else { &label.name };
    let mut receipts = parts.iter().filter(|(it, _)| it.file.is_empty() && !it.attempt.is_empty());
    let receipt =
        receipts.find_map(|(_, it)| platform::receipt(&decode(&it.work.read(1000).ok()?)));
    [student.name, student.id] = receipt.unwrap_or_else(|| [name.clone(), label.id.clone()]);

    parts.retain(|(label, part)| !label.file.is_empty() || part.work.is_folder());
    let latest = parts.iter().map(|(label, _)| label.attempt.clone()).max();
    parts.retain(|(label, _)| Some(&label.attempt) == latest.as_ref());
    if let Some((label, first)) = parts.first() {
        student.path.clone_from(&first.path);
        if label.file.is_empty() {
            return Student { work: first.work.clone(), ..student };
        }
    }
    parts.sort_by_key(|(label, _)| label.upload);
    Student { work: Entry::Folder(named(parts)), ..student }
}

/// A later upload replaces an earlier one of its name. But `part-1.c` and `part-2.c`, without a
/// `part.c`, are what the student called them.
fn named(parts: Vec<(Label, Student)>) -> Listing {
    let mut copies: HashMap<_, (usize, bool)> = HashMap::new();
    for (label, _) in &parts {
        let first_name = platform::first_name(label);
        let is_first = first_name == label.file;
        let (count, has_first) = copies.entry(first_name).or_default();
        (*count, *has_first) = (*count + 1, *has_first || is_first);
    }
    let mut listing = Listing::new();
    for (label, part) in parts.into_iter().filter(|(label, _)| !label.file.is_empty()) {
        let name = platform::first_name(&label);
        let is_copy = matches!(copies[&name], (1, _) | (_, true));
        // A header gets both names, because the program may include either.
        if !is_copy || language::is_header(name.as_ref()) {
            listing.insert(label.file.into(), part.work.clone());
        }
        if is_copy {
            listing.insert(name.into(), part.work);
        }
    }
    listing
}
