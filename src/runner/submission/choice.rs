//! Decides which of a folder's source files make up the program.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::file::File;
use crate::{
    format::text::{Lines, decode},
    runner::language::{self, Language, Tools, tokens::tokens},
};

/// The names that the program may go by.
pub struct Wanted<'a> {
    pub problem: &'a str,
    pub uva: u32,
    /// The user's word on it: a file's name, with or without its extension and its folders.
    pub main: Option<&'a Path>,
}

/// A program, as positions in the list of files.
pub struct Choice {
    pub language: &'static Language,
    /// The file where it starts.
    pub entry: usize,
    /// The other files that its compiler may have to be given.
    pub helpers: Vec<usize>,
}

/// Fails with the candidates, unless exactly one program is left.
pub fn choose(files: &[File], wanted: &Wanted) -> Result<Choice, Vec<PathBuf>> {
    let mut sources: Vec<_> = files.iter().enumerate().filter_map(Candidate::new).collect();
    let users = sources.iter().filter(|it| !it.is_test);
    let used: HashSet<_> = users.flat_map(|it| it.uses.iter().cloned()).collect();
    for source in &mut sources {
        source.is_used = used.contains(&source.stem);
    }

    let mut named: Vec<_> = sources.iter().collect();
    let is_settled = narrow(&mut named, |it| wanted.main.is_some_and(|main| it.is_called(main)));
    let number = wanted.uva.to_string();
    let has_name =
        |name: &str| name.to_lowercase().contains(wanted.problem) || name.contains(&number);
    narrow(&mut named, |it| !it.is_test && has_name(&it.stem));
    narrow(&mut named, |it| {
        it.stem.eq_ignore_ascii_case(wanted.problem) || it.stem.contains(&number)
    });
    narrow(&mut named, |it| it.path.parent().is_some_and(|it| has_name(&it.to_string_lossy())));

    if !narrow(&mut named, Candidate::can_start) && !is_settled {
        // The files with the problem's name are parts of a program that starts elsewhere.
        let parts: HashSet<_> = named.iter().map(|it| &it.stem).collect();
        let is_whole = |it: &Candidate| {
            it.stem.eq_ignore_ascii_case("main") || it.uses.iter().any(|name| parts.contains(name))
        };
        let mut wholes = sources.iter().collect();
        if narrow(&mut wholes, |it| it.can_start() && !it.is_test && is_whole(it)) {
            named = wholes;
        }
    }
    // A class or a module that the program uses may have a `main` of its own, for trying it out.
    narrow(&mut named, |it| !it.is_used || it.language.tools == Tools::Gcc);
    narrow(&mut named, |it| !it.is_in_a_test_suite());

    let [entry] = named[..] else {
        return Err(named.iter().map(|it| it.path.to_owned()).collect());
    };
    let helpers = sources.iter().filter(|it| it.can_help(entry)).map(|it| it.at).collect();
    Ok(Choice { language: entry.language, entry: entry.at, helpers })
}

/// Keeps the candidates that pass a test, if any do, and says whether any did.
fn narrow<'a>(candidates: &mut Vec<&Candidate<'a>>, test: impl Fn(&Candidate<'a>) -> bool) -> bool {
    let has_any = candidates.iter().any(|it| test(it));
    candidates.retain(|it| !has_any || test(it));
    has_any
}

struct Candidate<'a> {
    at: usize,
    path: &'a Path,
    stem: String,
    language: &'static Language,
    main: Main,
    /// The names of other files that it may refer to.
    uses: HashSet<String>,
    is_used: bool,
    /// Whether its name looks like a test's. A learner's program may have such a name too.
    is_test: bool,
}

#[derive(PartialEq)]
enum Main {
    /// It has a `main` function, or a script's test of whether it is the main module.
    Declared,
    /// It is a script, which starts at its first line.
    Implied,
    Absent,
}

impl<'a> Candidate<'a> {
    fn new((at, File { path, bytes }): (usize, &'a File)) -> Option<Self> {
        let (language, _) = language::of(path)?;
        let stem = path.file_stem()?.to_string_lossy().into_owned();
        let code = decode(bytes);
        let main = match language.tools {
            Tools::Python | Tools::Node => {
                if code.contains("__main__") || code.contains("require.main") {
                    Main::Declared
                } else if code.trim().is_empty() || stem == "__init__" {
                    Main::Absent
                } else {
                    Main::Implied
                }
            }
            _ if tokens(&code).windows(2).any(|pair| pair == ["main", "("]) => Main::Declared,
            _ => Main::Absent,
        };
        let names = if language.tools == Tools::Java { tokens(&code) } else { imports(&code) };
        let names: HashSet<_> = names.into_iter().filter(|name| *name != stem).collect();
        let uses = names.into_iter().map(str::to_owned).collect();
        let is_test = stem.ends_with("Test")
            || (path.to_string_lossy().split(|c: char| !c.is_alphanumeric()))
                .any(|word| matches!(word, "test" | "tests"));
        Some(Self { at, path, stem, language, main, uses, is_used: false, is_test })
    }

    fn is_called(&self, name: &Path) -> bool {
        let lower = |path: &Path| PathBuf::from(path.as_os_str().to_ascii_lowercase());
        [self.path, &self.path.with_extension("")].iter().any(|it| lower(it).ends_with(lower(name)))
    }

    fn can_start(&self) -> bool {
        self.main == Main::Declared || self.main == Main::Implied && !self.is_used
    }

    /// Whether more than its name shows it to be a test.
    fn is_in_a_test_suite(&self) -> bool {
        let uses_a_framework = ["pytest", "unittest"].iter().any(|&name| self.uses.contains(name));
        let mut folders = self.path.parent().into_iter().flatten();
        self.is_test && uses_a_framework || folders.any(|name| name == "tests")
    }

    /// Only the compilers of C, C++ and Java have to be told of a program's other files.
    fn can_help(&self, entry: &Self) -> bool {
        let is_part = match self.language.tools {
            Tools::Gcc => !self.can_start(),
            Tools::Java => self.stem != entry.stem && (self.is_used || !self.can_start()),
            Tools::Python | Tools::Node | Tools::Rust => false,
        };
        is_part && self.at != entry.at && !self.is_test && self.language.name == entry.language.name
    }
}

/// The words on the lines that bring in other files.
fn imports(code: &str) -> Vec<&str> {
    const STARTS: [&str; 5] = ["import ", "from ", "} from ", "#include", "mod "];
    let is_import = |line: &&str| {
        STARTS.iter().any(|start| line.trim_start().starts_with(start)) || line.contains("require(")
    };
    let is_gap = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-');
    Lines::new(code).filter(is_import).flat_map(|line| line.split(is_gap)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file is `NAME` or `NAME=CODE`. The result names the program's files, or the candidates after a `?`.
    fn chosen(listing: &str, main: Option<&str>) -> String {
        let file = |file: &str| {
            let (name, code) = file.split_once('=').unwrap_or((file, "void main() {}"));
            File { path: name.into(), bytes: code.into() }
        };
        let files: Vec<_> = listing.split(", ").map(file).collect();
        let wanted = Wanted { problem: "steps", uva: 10_642, main: main.map(Path::new) };
        let (mark, paths) = match choose(&files, &wanted) {
            Ok(Choice { entry, helpers, .. }) => {
                ("", [entry].iter().chain(&helpers).map(|&at| files[at].path.clone()).collect())
            }
            Err(candidates) => ("? ", candidates),
        };
        let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        mark.to_owned() + &names.join(" ")
    }

    #[test]
    fn the_program_is_the_only_one_or_the_one_with_the_problems_name() {
        for (listing, expected) in [
            ("main.c, walk.c=/* main() */, walk.h=, README.md", "main.c walk.c"),
            ("attacks.py, queen.py, steps.py", "steps.py"),
            ("UVa10642.cpp, UVa11494.cpp, read.cpp=", "UVa10642.cpp read.cpp"),
            ("MySteps.java, MyQueen.java", "MySteps.java"),
            ("queen/main.c, steps/main.c", "steps/main.c"),
            ("main.c, steps.c=", "main.c steps.c"),
            ("queen.c, steps.c=", "steps.c"),
            ("run.py=import steps, steps.py, __init__.py", "run.py"),
            ("queen.py=# import steps, steps.py", "steps.py"),
            ("steps.py, test_steps.py=import steps", "steps.py"),
            ("main.py, test_steps.py=import pytest", "main.py"),
            ("src/walk.c, tests/run.c, tests/grade.py", "src/walk.c"),
            ("tests/walk.py", "tests/walk.py"),
            ("a.js=require('./my-walk'), my-walk.js", "a.js"),
            (
                "Main.java=void main() { Walk.go(); }, Walk.java, MainTest.java=",
                "Main.java Walk.java",
            ),
            ("lib.rs=fn f<'a>() {}, go.rs=fn f<'a>() {}\nfn main() {}", "go.rs"),
        ] {
            assert_eq!(chosen(listing, None), expected, "{listing}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for (listing, expected) in [
            ("main.c, old.c, walk.c=", "? main.c old.c"),
            ("a.py, b.py", "? a.py b.py"),
            ("steps.c, steps.py, queen.py", "? steps.c steps.py"),
            ("main.py, test_steps.py=import main", "? main.py test_steps.py"),
            ("a.py=import unittest, b.py", "? a.py b.py"),
            ("a.c=, b.c=", "? a.c b.c"),
        ] {
            assert_eq!(chosen(listing, None), expected, "{listing}");
        }
    }

    #[test]
    fn the_users_word_settles_it_where_there_is_such_a_file() {
        for main in ["final", "Final.py", "src/final.py"] {
            assert_eq!(chosen("src/final.py, steps.py", Some(main)), "src/final.py");
        }
        assert_eq!(chosen("semifinal.py, steps.py", Some("final.py")), "steps.py");
    }
}
