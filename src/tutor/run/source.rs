//! Copies a source file into a temporary folder, and compiles it there.

use std::{env::consts::EXE_SUFFIX, ffi::OsString, fs, io, path::Path, time::Duration};

use tempfile::TempDir;

use super::{
    java,
    language::{JAVA, Language},
    process::{Ending, Limits, Program, no_temporary_file},
};
use crate::format::text::decode;

/// Compilers may use this much, whatever the program's own limit is.
pub const COMPILER_MEMORY_BYTES: u64 = 2 << 30;
const COMPILER_OUTPUT_BYTES: usize = 1 << 20;

/// A source file in its own folder, which is removed when this is dropped.
pub struct Source {
    folder: TempDir,
    language: &'static Language,
    /// The copy's name is chosen here, so that the user's cannot be read as a flag or hide a module.
    file: String,
    class: String,
}

pub struct CompileError {
    pub ending: Ending,
    pub messages: String,
}

impl Source {
    pub fn new(language: &'static Language, extension: &str, code: &[u8]) -> io::Result<Self> {
        let folder = TempDir::with_prefix("queenside-").map_err(no_temporary_file)?;
        // `javac` refuses a byte order mark, and even a comment that is not UTF-8.
        let java = (language.name == JAVA).then(|| decode(code).text);
        let (stem, class) = match java.as_deref().map(java::names) {
            Some(names) => (names.file_stem, names.main_class),
            None => ("main".to_owned(), String::new()),
        };
        let file = format!("{stem}.{extension}");
        let code = java.as_deref().map_or(code, str::as_bytes);
        fs::write(folder.path().join(&file), code).map_err(no_temporary_file)?;
        Ok(Self { folder, language, file, class })
    }

    /// Gives the compiler's complaint, if it has one. It fails if the compiler cannot be started.
    pub async fn compile(&self, time: Duration) -> io::Result<Option<CompileError>> {
        let limits = Limits { time, memory_bytes: COMPILER_MEMORY_BYTES };
        let compiler = self.in_folder(self.compile_command());
        let run = compiler.run("", limits, COMPILER_OUTPUT_BYTES).await?;
        match run.ending {
            Ending::Exited(status) if status.success() => return Ok(None),
            Ending::Exited(_) if self.is_compiler_a_stub(limits).await? => {
                return Err(io::ErrorKind::NotFound.into());
            }
            _ => {}
        }
        let messages = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
        Ok(Some(CompileError { ending: run.ending, messages }))
    }

    /// macOS and Windows come with commands such as `javac` and `python` that only offer to install
    /// the real thing. They fail even when asked for their version.
    async fn is_compiler_a_stub(&self, limits: Limits) -> io::Result<bool> {
        let flag = if self.language.name == JAVA { "-version" } else { "--version" };
        let words = self.compile_command().into_iter().take(1).chain([flag.into()]).collect();
        let run = self.in_folder(words).run("", limits, COMPILER_OUTPUT_BYTES).await?;
        Ok(matches!(run.ending, Ending::Exited(status) if !status.success()))
    }

    /// The compiled program. Its path is absolute, because systems differ on where a relative one starts.
    pub fn program(&self) -> Program {
        self.in_folder(self.words(self.language.run, self.folder.path()))
    }

    /// The compile command, as one would type it in the folder.
    pub fn compile_command(&self) -> Vec<OsString> {
        self.words(self.language.compile, Path::new(""))
    }

    /// The run command, as one would type it in the folder.
    pub fn run_command(&self) -> Vec<OsString> {
        self.words(self.language.run, Path::new("."))
    }

    fn in_folder(&self, words: Vec<OsString>) -> Program {
        Program { words, folder: Some(self.folder.path().to_owned()) }
    }

    /// Fills in a command from the table of languages. `folder` goes before the program's name.
    fn words(&self, command: &[&str], folder: &Path) -> Vec<OsString> {
        let fill = |&word: &&str| match word {
            "{file}" => OsString::from(&self.file),
            "{class}" => OsString::from(&self.class),
            "{program}" => folder.join(format!("main{EXE_SUFFIX}")).into(),
            _ => word.into(),
        };
        command.iter().map(fill).collect()
    }
}
