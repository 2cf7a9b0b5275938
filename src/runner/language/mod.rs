//! The languages that can be tested from source, and the commands for each.

pub mod java;
pub mod tokens;

use std::path::Path;

/// In a command, `{dialect}` is one of the dialects, `{files}` are the source files, `{entry}` is the
/// one where the program starts, `{program}` is what is built, and `{class}` is Java's main class.
pub struct Language {
    pub name: &'static str,
    pub tools: Tools,
    pub extensions: &'static [&'static str],
    /// The first that compiles is used, so that a verdict does not depend on the compiler's age.
    pub dialects: &'static [&'static str],
    /// Warnings are off, so that the first message is an error. An interpreter only checks the syntax.
    pub compile: &'static str,
    pub run: &'static str,
    /// Builds a program that stops at its first fault, and says where that is.
    pub checked: Option<&'static str>,
    /// Compiles with the warnings that predict a wrong result.
    pub warn: Option<&'static str>,
    pub uva: Option<Uva>,
}

/// Languages with the same tools find their other files, and report their faults, in the same way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tools {
    Gcc,
    Java,
    Python,
    Node,
    Rust,
}

/// The options that UVa last published for a language.
pub struct Uva {
    pub name: &'static str,
    pub compile: &'static str,
}

const C: Language = Language {
    name: "C",
    tools: Tools::Gcc,
    extensions: &["c"],
    // Since GCC 14, an implicit `int`, a missing header or a wrong pointer type needs `-fpermissive`.
    // Strict C99 leaves names such as `y1` free, and `-fcommon` allows a variable in a header.
    dialects: &["-std=gnu11 -fpermissive", "-std=c99 -fpermissive -fcommon", "-ansi", "-std=gnu2x"],
    compile: "gcc -O2 -w {dialect} -DONLINE_JUDGE {files} -o {program} -lm",
    run: "{program}",
    // Without optimisation, an `inline` function of C99 would have no definition.
    checked: Some(
        "gcc -g -w {dialect} -fgnu89-inline -fsanitize=address,undefined,float-cast-overflow \
         -fno-sanitize-recover=all -DONLINE_JUDGE {files} -o {program} -lm",
    ),
    warn: Some(
        "gcc -O2 {dialect} -Wformat -Wuninitialized -Wreturn-type -Wparentheses -DONLINE_JUDGE -S {files}",
    ),
    uva: Some(Uva {
        name: "`gcc -O2 -ansi`",
        compile: "gcc -O2 -ansi -Wreturn-type -DONLINE_JUDGE -S {files}",
    }),
};

const CPP: Language = Language {
    name: "C++",
    tools: Tools::Gcc,
    extensions: &["cpp", "cc", "cxx", "c++"],
    dialects: &["-std=gnu++17", "-std=c++11", "-std=gnu++14", "-std=gnu++2b"],
    compile: "g++ -O2 -w {dialect} -DONLINE_JUDGE {files} -o {program} -lm",
    run: "{program}",
    // The library's own assertions, which GCC 15 turns on, would come first and name no values.
    checked: Some(
        "g++ -g -w {dialect} -D_GLIBCXX_NO_ASSERTIONS -fsanitize=address,undefined,float-cast-overflow \
         -fno-sanitize-recover=all -DONLINE_JUDGE {files} -o {program} -lm",
    ),
    warn: Some(
        "g++ -O2 {dialect} -Wformat -Wuninitialized -Wreturn-type -Wparentheses -DONLINE_JUDGE -S {files}",
    ),
    uva: Some(Uva {
        name: "`g++ -std=c++11`",
        compile: "g++ -std=c++11 -DONLINE_JUDGE -fsyntax-only {files}",
    }),
};

/// What the other languages have unless they say otherwise.
const PLAIN: Language = Language { dialects: &[""], checked: None, warn: None, uva: None, ..C };

pub const LANGUAGES: &[Language] = &[
    C,
    CPP,
    // `.C` means C++, but it is also how a C file looks whose whole name is in capitals.
    Language {
        extensions: &["C"],
        dialects: &["-std=gnu++17", "-std=c++11", "-std=gnu++2b", "-xc -std=gnu11 -fpermissive"],
        ..CPP
    },
    Language {
        name: "Java",
        tools: Tools::Java,
        extensions: &["java"],
        compile: "javac -J-Duser.language=en -nowarn -encoding UTF-8 -cp . -d . {files}",
        run: "java -XX:+UseSerialGC -Xss64m -Duser.language=en -Duser.country=US -DONLINE_JUDGE=true -cp . {class}",
        uva: Some(Uva {
            name: "Java 8",
            compile: "javac -J-Duser.language=en --release 8 -nowarn -encoding UTF-8 -d . {files}",
        }),
        ..PLAIN
    },
    Language {
        name: "Python",
        tools: Tools::Python,
        extensions: &["py"],
        // `-I` keeps the program's own modules from hiding those that the check needs.
        compile: if cfg!(windows) {
            "python -I -m py_compile {entry}"
        } else {
            "python3 -I -m py_compile {entry}"
        },
        run: if cfg!(windows) { "python {entry}" } else { "python3 {entry}" },
        ..PLAIN
    },
    Language {
        name: "JavaScript",
        tools: Tools::Node,
        extensions: &["js", "mjs", "cjs"],
        compile: "node --check {entry}",
        run: "node {entry}",
        ..PLAIN
    },
    Language {
        name: "Rust",
        tools: Tools::Rust,
        extensions: &["rs"],
        dialects: &["--edition=2021", "--edition=2024"],
        compile: "rustc -O -Awarnings {dialect} --cfg=ONLINE_JUDGE --crate-name=main {entry} -o {program}",
        checked: Some(
            "rustc -g -Coverflow-checks -Awarnings {dialect} --cfg=ONLINE_JUDGE --crate-name=main {entry} -o {program}",
        ),
        ..PLAIN
    },
];

/// The language that a file's extension names, and that extension as the table spells it. Letter case
/// counts only where it tells two languages apart.
pub fn of(file: &Path) -> Option<(&'static Language, &'static str)> {
    let own = file.extension()?;
    let known = LANGUAGES.iter().flat_map(|it| it.extensions.iter().map(move |known| (it, *known)));
    known
        .filter(|(_, known)| own.eq_ignore_ascii_case(known))
        .min_by_key(|(_, known)| own != *known)
}

pub fn is_header(file: &Path) -> bool {
    let own = file.extension().unwrap_or_default();
    ["h", "hh", "hpp", "hxx"].iter().any(|known| own.eq_ignore_ascii_case(known))
}
