//! Shows the names of submissions, and says why one cannot be tested.

use std::path::{Path, PathBuf};

use crate::{
    format::text::visible,
    runner::{
        language::LANGUAGES,
        submission::{MAX_BYTES, MAX_ENTRIES, Refusal},
    },
};

/// The most files that a message names.
const LISTED: usize = 10;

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
    match refusal {
        Refusal::Unreadable(path, error) if path == Path::new("") => escaped(&error.to_string()),
        Refusal::Unreadable(path, error) => {
            escaped(&format!("`{}` cannot be read: {error}", path.display()))
        }
        Refusal::UnknownExtension => {
            let extensions: Vec<_> =
                LANGUAGES.iter().flat_map(|it| it.extensions).copied().collect();
            format!(
                "the name does not end in one of .{}; to run a built program or another language, use \
                 `queenside test {problem} -- COMMAND`",
                extensions.join(", ."),
            )
        }
        Refusal::TooLarge => format!(
            "the submission holds more than {} MiB, or more than {MAX_ENTRIES} files and folders",
            MAX_BYTES >> 20
        ),
        Refusal::NoSource { files, links } => {
            let files = match &files[..] {
                [] => "the submission has no files".to_owned(),
                files => format!("the submission has no source file, only {}", listed(files)),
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
