//! How learning platforms name the files in a download.

use std::{ffi::OsStr, sync::LazyLock};

use regex_lite::Regex;

/// The first pattern that fits a name is used. Its groups are the fields of a [`Label`].
const PATTERNS: [&str; 4] = [
    // Moodle: `Student A_101_assignsubmission_file_main.c`, or a folder without the `main.c`.
    r"^(?<name>.+?)(_(?<id>\d+))?_assignsubmission_[a-z]+(_(?<file>.*))?$",
    // Blackboard: `Walk_s01_attempt_2026-10-01-09-00-00_main.py`, with `attempt` in the course's
    // language. The receipt ends in `.txt` after the time.
    r"^(?<title>.+)_(?<id>[^_]+)_[^_]+_(?<attempt>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$",
    // Canvas, with anonymous grading: `LATE_anon_x7Kp2_5001_main.c`.
    r"^(LATE_)?anon_(?<id>[[:alnum:]]{5})_((?<upload>\d{3,})_(?<file>.+)|(text|link)\.html)$",
    // Canvas: `studenta_LATE_101_5001_main.c`. The name is always in lower case.
    r"^(?<name>[^ .A-Z]+?)_(LATE_|late_)?(?<id>\d+)_((?<upload>\d{3,})_(?<file>.+)|(text|link)\.html)$",
];

static PLATFORMS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| PATTERNS.into_iter().flat_map(Regex::new).collect());
static RECEIPT: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^[^:\n]+: *(.+) \((.+)\)").ok());
static COPY: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^(.+)-([1-9]|[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\.\w+)$").ok()
});

/// What a platform wrote into a name. A part that it left out is empty.
pub struct Label {
    /// The assignment's title. It also takes the start of an id that has a `_`.
    pub title: String,
    pub name: String,
    pub id: String,
    /// A later attempt sorts after an earlier one.
    pub attempt: String,
    /// Canvas's number for the file, which grows with each upload.
    pub upload: Option<u64>,
    /// The file's own name. A receipt has none, nor has a folder of the student's files.
    pub file: String,
}

pub fn label(name: &OsStr) -> Option<Label> {
    let name = name.to_string_lossy();
    let parts = PLATFORMS.iter().find_map(|it| it.captures(&name))?;
    let [title, name, id, attempt, upload, file] =
        ["title", "name", "id", "attempt", "upload", "file"]
            .map(|part| parts.name(part).map_or("", |it| it.as_str()).to_owned());
    Some(Label { title, name, id, attempt, upload: upload.parse().ok(), file })
}

/// The name and the id in the first line of Blackboard's receipt, `Name: Student A (s01)`.
pub fn receipt(text: &str) -> Option<[String; 2]> {
    Some(RECEIPT.as_ref()?.captures(text)?.extract().1.map(str::to_owned))
}

/// The name that a file had before Canvas added `-1` or a UUID to it, as it does when a student
/// uploads a name again.
pub fn first_name(Label { file, upload, .. }: &Label) -> String {
    COPY.as_ref()
        .filter(|_| upload.is_some())
        .map_or(file.into(), |it| it.replace(file, "$1$4").into())
}
