//! Decides which of a folder's source files make up the program.
//!
//! A program starts in a file with a `main` function, or in a script that no other file imports, and a
//! test suite comes last. Of several, the one that the user names is taken, or else the one whose name
//! fits the problem best, or the one that uses such a file. A tie is not decided.

use std::{
    cmp::Reverse,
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

/// Fails with the candidates, unless one of them ranks above the others.
pub fn choose(files: &[File], wanted: &Wanted) -> Result<Choice, Vec<PathBuf>> {
    let sources = candidates(files, wanted);
    let best_fit = sources.iter().map(|it| it.fit).max();
    let named = sources.iter().filter(|it| Some(it.fit) == best_fit);
    let named: HashSet<_> = named.flat_map(|it| &it.offers).collect();
    let rank = |it: &Candidate| {
        let is_called = wanted.main.is_some_and(|main| it.is_called(main));
        let uses_named =
            it.stem.eq_ignore_ascii_case("main") || it.uses.iter().any(|name| named.contains(name));
        (
            is_called.then(|| Reverse(it.path.iter().count())),
            !it.is_in_a_test_suite(),
            it.can_start() && Some(it.fit) == best_fit,
            it.can_start() && best_fit > Some(it.fit) && uses_named,
            it.fit,
            // A class or a module that the program uses may have a `main` of its own, to try it out.
            !it.is_used,
        )
    };
    let best = sources.iter().map(rank).max();
    let first: Vec<_> = sources.iter().filter(|it| Some(rank(it)) == best).collect();
    let [entry] = first[..] else {
        return Err(first.iter().map(|it| it.path.to_owned()).collect());
    };
    let helpers = sources.iter().filter(|it| it.can_help(entry)).map(|it| it.at).collect();
    Ok(Choice { language: entry.language, entry: entry.at, helpers })
}

/// Whether exactly one source can start, and it uses the others. So that no student of a class is
/// lost, it must be at the top or in `src`, and if it is the only code, not bear a student's name.
pub fn is_one_program(files: &[File], wanted: &Wanted) -> bool {
    let mut sources = candidates(files, wanted);
    sources.retain(|it| !it.is_in_a_test_suite() && it.stem != "__init__");
    let (starts, parts): (Vec<_>, Vec<_>) = sources.iter().partition(|it| it.can_start());
    let [entry] = starts[..] else { return false };
    let has_parts = !parts.is_empty() || files.iter().any(|it| language::is_header(&it.path));
    (entry.path.iter().count() == 1 || entry.path.starts_with("src"))
        && parts.iter().all(|it| it.is_used && it.language.tools == entry.language.tools)
        && (has_parts || entry.fit[0] || entry.stem.eq_ignore_ascii_case("main"))
}

fn candidates<'a>(files: &'a [File], wanted: &Wanted) -> Vec<Candidate<'a>> {
    let sources = files.iter().enumerate().filter_map(|(at, it)| Candidate::new(at, it, wanted));
    let mut sources: Vec<_> = sources.collect();
    let users = sources.iter().filter(|it| !it.is_test);
    let used: HashSet<_> = users.flat_map(|it| it.uses.iter().cloned()).collect();
    for source in &mut sources {
        // C cannot link two files with a `main`, so a header of the same name is a coincidence.
        let is_whole = source.language.tools == Tools::Gcc && source.main == Main::Declared;
        source.is_used = !is_whole && !source.offers.is_disjoint(&used);
    }
    sources
}

struct Candidate<'a> {
    at: usize,
    path: &'a Path,
    stem: String,
    language: &'static Language,
    main: Main,
    fit: Fit,
    /// The names by which other files may refer to it: its own, and in C those of its functions.
    offers: HashSet<String>,
    /// The names by which it may refer to other files.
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

/// Whether a file is named for the problem exactly, whether it is at least in part, and whether its
/// folder is.
type Fit = [bool; 3];

impl<'a> Candidate<'a> {
    fn new(at: usize, File { path, bytes }: &'a File, wanted: &Wanted) -> Option<Self> {
        let (language, _) = language::of(path)?;
        let stem = path.file_stem()?.to_string_lossy().into_owned();
        let code = decode(bytes);
        let is_script = matches!(language.tools, Tools::Python | Tools::Node);
        let tokens = if is_script { Vec::new() } else { tokens(&code) };
        let is_guarded = is_script && (code.contains("__main__") || code.contains("require.main"));
        let main = if is_guarded || tokens.windows(2).any(|pair| pair == ["main", "("]) {
            Main::Declared
        } else if is_script && !code.trim().is_empty() && stem != "__init__" {
            Main::Implied
        } else {
            Main::Absent
        };
        let (mut offers, mut uses) = (HashSet::from([stem.clone()]), imports(&code));
        if language.tools == Tools::Gcc {
            offers.extend(functions(&tokens));
            uses.extend(tokens.windows(2).filter(|pair| pair[1] == "(").map(|pair| pair[0]));
        } else if language.tools == Tools::Java {
            uses = tokens;
        }
        uses.retain(|&name| !offers.contains(name));
        let uses = uses.into_iter().map(str::to_owned).collect();
        let is_test = stem.ends_with("Test")
            || (path.to_string_lossy().split(|c: char| !c.is_alphanumeric()))
                .any(|word| matches!(word, "test" | "tests"));
        let (name, number) = (stem.to_lowercase(), wanted.uva.to_string());
        let folder = path.parent()?.to_string_lossy().to_lowercase();
        let has_name = |it: &str| it.contains(wanted.problem) || it.contains(&number);
        let is_exact = name == wanted.problem || name.contains(&number);
        let fit = [is_exact && !is_test, has_name(&name) && !is_test, has_name(&folder)];
        Some(Self { at, path, stem, language, main, fit, offers, uses, is_used: false, is_test })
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

/// The functions that C or C++ defines outside any braces.
fn functions(tokens: &[&str]) -> Vec<String> {
    let (mut names, mut name, mut depth) = (Vec::new(), None, 0_usize);
    for pair in tokens.windows(2) {
        match pair[1] {
            "(" if depth == 0 => name = Some(pair[0].to_owned()),
            "{" => {
                names.extend(name.take());
                depth += 1;
            }
            "}" => depth = depth.saturating_sub(1),
            ";" => name = None,
            _ => {}
        }
    }
    names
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
