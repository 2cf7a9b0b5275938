//! The languages that can be tested from a source file, and a judge's usual commands for each.

use std::path::Path;

/// In a command, `{file}` is the source file, `{program}` is what is built from it, and `{class}` is
/// Java's main class. Warnings are turned off, so that a compiler's first message is an error.
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// For an interpreted language, this only checks the syntax.
    pub compile: &'static [&'static str],
    pub run: &'static [&'static str],
}

pub const JAVA: &str = "Java";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        compile: &["gcc", "-O2", "-w", "-DONLINE_JUDGE", "{file}", "-o", "{program}", "-lm"],
        run: &["{program}"],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        compile: &["g++", "-O2", "-w", "-DONLINE_JUDGE", "{file}", "-o", "{program}", "-lm"],
        run: &["{program}"],
    },
    Language {
        name: JAVA,
        extensions: &["java"],
        compile: &["javac", "-nowarn", "-encoding", "UTF-8", "-cp", ".", "-d", ".", "{file}"],
        run: &["java", "-XX:+UseSerialGC", "-Xss8m", "-DONLINE_JUDGE=true", "-cp", ".", "{class}"],
    },
    Language {
        name: "Python",
        extensions: &["py"],
        compile: &[PYTHON, "-m", "py_compile", "{file}"],
        run: &[PYTHON, "{file}"],
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        compile: &["node", "--check", "{file}"],
        run: &["node", "{file}"],
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        compile: &[
            "rustc",
            "-O",
            "-Awarnings",
            "--edition=2021",
            "--cfg=ONLINE_JUDGE",
            "{file}",
            "-o",
            "{program}",
        ],
        run: &["{program}"],
    },
];

/// The language that a file's extension names in any letter case, and that extension in lower case.
pub fn of(file: &Path) -> Option<(&'static Language, &'static str)> {
    let own = file.extension()?;
    LANGUAGES.iter().find_map(|language| {
        let extension = language.extensions.iter().find(|known| own.eq_ignore_ascii_case(known))?;
        Some((language, *extension))
    })
}
