//! Lists the submissions of a class, and says why one cannot be tested.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    cli::error::CliError,
    format::text::visible,
    runner::{
        language::LANGUAGES,
        submission::{MAX_BYTES, MAX_ENTRIES, Refusal, is_hidden},
    },
};

/// The most files that a message names.
const LISTED: usize = 10;

/// Replaces each folder with the files and folders that are directly inside it.
pub fn list(paths: &[PathBuf]) -> Result<Vec<PathBuf>, CliError> {
    let mut submissions = Vec::new();
    for path in paths {
        if !path.is_dir() {
            submissions.push(path.clone());
            continue;
        }
        let refuse =
            |cause: &str| CliError(format!("{}: {cause}", escaped(&path.to_string_lossy())));
        let entries = fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.map_err(|error| refuse(&error.to_string()))?;
        entries.retain(|entry| !is_hidden(&entry.file_name()));
        if entries.is_empty() {
            return Err(refuse("the folder has no files"));
        }
        entries.sort_by_key(fs::DirEntry::file_name);
        submissions.extend(entries.iter().map(fs::DirEntry::path));
    }
    Ok(submissions)
}

/// The name of a submission's file or folder.
pub fn name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// A name with its control characters spelt out. Everything else stays, such as an accent that macOS
/// stores apart from its letter.
pub fn escaped(name: &str) -> String {
    let is_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let show = |c: char| {
        let text = c.to_string();
        if c.is_control() || is_direction(c) { visible(&text) } else { text }
    };
    name.chars().map(show).collect()
}

/// Completes "It was not tested: …".
pub fn reason(refusal: &Refusal, problem: &str) -> String {
    let mib = MAX_BYTES >> 20;
    match refusal {
        Refusal::Unreadable(error) => escaped(&error.to_string()),
        Refusal::UnknownExtension => {
            let extensions: Vec<_> =
                LANGUAGES.iter().flat_map(|it| it.extensions).copied().collect();
            format!(
                "the name does not end in one of .{}; to run a built program or another language, use \
                 `queenside test {problem} -- COMMAND`",
                extensions.join(", ."),
            )
        }
        Refusal::UnfitFile => format!("a source must be a regular file of at most {mib} MiB"),
        Refusal::TooLarge => {
            format!(
                "the folder holds more than {mib} MiB, or more than {MAX_ENTRIES} files and folders"
            )
        }
        Refusal::NoSource { files, links } => {
            let files = match &files[..] {
                [] => "the folder has no files".to_owned(),
                files => format!("the folder has no source file, only {}", listed(files)),
            };
            match &links[..] {
                [] => files,
                links => format!("{files}, and links that are not followed: {}", listed(links)),
            }
        }
        Refusal::Unclear(candidates) => {
            format!("the program could be any of {}; choose one with --main", listed(candidates))
        }
    }
}

fn listed(paths: &[PathBuf]) -> String {
    let names = paths.iter().take(LISTED).map(|it| format!("`{}`", escaped(&it.to_string_lossy())));
    let more = (paths.len() > LISTED).then(|| format!("and {} more", paths.len() - LISTED));
    names.chain(more).collect::<Vec<_>>().join(", ")
}
