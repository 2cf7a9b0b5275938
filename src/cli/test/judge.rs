//! Takes one source file or command to its result.

use std::{ffi::OsString, fs, io, path::Path, time::Duration};

use super::progress::Progress;
use crate::{
    format::text::quote,
    tutor::{
        lessons::Lesson,
        run::{
            language::{self, LANGUAGES, Language},
            process::{Limits, Program},
            source::{CompileError, Source},
            subject::{Outcome, Subject},
            trial::{Trial, trial},
        },
    },
};

/// Judges take far less. The limit only keeps a wrong file from filling the memory.
const SOURCE_BYTES: u64 = 16 << 20;

/// The terms of a test, which are the same for every program.
pub struct Terms {
    pub cases: usize,
    /// There is none for the user's own cases.
    pub seed: Option<u32>,
    pub limits: Limits,
    pub compile_time: Duration,
    pub search_time: Duration,
}

/// The result for one program.
pub struct Judged {
    pub compile_command: Option<String>,
    pub run_command: Option<String>,
    pub stage: Stage,
}

/// How far a program got.
pub enum Stage {
    /// It could not be tested, for a reason that is not in its code.
    NotTested(String),
    NotCompiled(CompileError),
    Ran(Box<Trial>),
}

impl Judged {
    fn not_tested(reason: String) -> Self {
        Self { compile_command: None, run_command: None, stage: Stage::NotTested(reason) }
    }

    pub fn trial(&self) -> Option<&Trial> {
        if let Stage::Ran(trial) = &self.stage { Some(trial) } else { None }
    }

    pub fn verdict(&self) -> &'static str {
        match &self.stage {
            Stage::NotTested(_) => "not_tested",
            Stage::NotCompiled(_) => "compile_error",
            Stage::Ran(trial) => trial.outcome.code(),
        }
    }

    pub fn exit_code(&self) -> u8 {
        match &self.stage {
            Stage::Ran(trial) if trial.outcome == Outcome::ACCEPTED => 0,
            Stage::NotTested(_) => 2,
            _ => 1,
        }
    }
}

pub struct Judge<P: Lesson> {
    pub cases: Vec<P::Valid>,
    pub terms: Terms,
}

impl<P: Lesson> Judge<P> {
    pub async fn file(&self, path: &Path, progress: Progress) -> Judged {
        self.try_file(path, &progress).await.unwrap_or_else(Judged::not_tested)
    }

    async fn try_file(&self, path: &Path, progress: &Progress) -> Result<Judged, String> {
        let (language, extension) = language::of(path).ok_or_else(unknown_extension::<P>)?;
        let code = read_source(path).map_err(|error| error.to_string())?;
        let source = Source::new(language, extension, &code).map_err(|error| error.to_string())?;
        let (compile, run) = (source.compile_command(), source.run_command());

        progress.compiling();
        let compiled = source.compile(self.terms.compile_time).await;
        let compile_command = Some(joined(&compile));
        if let Some(error) = compiled.map_err(|error| no_tool::<P>(language, &compile, &error))? {
            return Ok(Judged {
                compile_command,
                run_command: None,
                stage: Stage::NotCompiled(error),
            });
        }
        let ran = self.run(&source.program(), progress).await;
        let stage = ran.map_err(|error| no_tool::<P>(language, &run, &error))?;
        Ok(Judged { compile_command, run_command: Some(joined(&run)), stage })
    }

    /// Runs the user's own command, in the user's folder.
    pub async fn command(&self, words: &[OsString], progress: Progress) -> Judged {
        let program = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
        // Source code must not be started even if it is marked executable. A shell would interpret it.
        let is_script = || read_source(program).is_ok_and(|code| code.starts_with(b"#!"));
        let ran = if is_source(program) && !is_script() {
            Err(io::Error::other("it is source code"))
        } else {
            self.run(&Program { words: words.to_vec(), folder: None }, &progress).await
        };
        match ran {
            Ok(stage) => Judged { compile_command: None, run_command: Some(joined(words)), stage },
            Err(error) => Judged::not_tested(cannot_run::<P>(program, &error)),
        }
    }

    async fn run(&self, program: &Program, progress: &Progress) -> io::Result<Stage> {
        let progress = |cases| progress.running(cases);
        let subject = Subject::<P>::new(program, self.terms.limits, &progress);
        let trial = trial(subject, self.cases.clone(), self.terms.search_time).await?;
        Ok(Stage::Ran(Box::new(trial)))
    }
}

fn is_source(path: &Path) -> bool {
    language::of(path).is_some() && path.is_file()
}

fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > SOURCE_BYTES {
        return Err(io::Error::other("a source must be a regular file of at most 16 MiB"));
    }
    fs::read(path)
}

/// A command as one line. A word with white space in it is quoted.
fn joined(words: &[OsString]) -> String {
    let show = |word: &OsString| match word.to_string_lossy() {
        word if word.is_empty() || word.contains(char::is_whitespace) => {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
        word => word.into_owned(),
    };
    words.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn unknown_extension<P: Lesson>() -> String {
    let extensions: Vec<_> = LANGUAGES.iter().flat_map(|it| it.extensions).copied().collect();
    format!(
        "the name does not end in one of .{}; to run a built program or another language, use \
         `queenside test {} -- COMMAND`",
        extensions.join(", ."),
        P::NAME
    )
}

fn no_tool<P: Lesson>(language: &Language, command: &[OsString], error: &io::Error) -> String {
    let tool = joined(command.get(..1).unwrap_or_default());
    if error.kind() != io::ErrorKind::NotFound {
        return format!("cannot run `{tool}`: {error}");
    }
    format!(
        "{} needs `{tool}`, which is not installed or not on the PATH; install it, or build the program yourself and \
         use `queenside test {} -- COMMAND`",
        language.name,
        P::NAME
    )
}

fn cannot_run<P: Lesson>(program: &Path, error: &io::Error) -> String {
    let name = program.to_string_lossy();
    let hint = match (program.is_file(), error.kind()) {
        _ if is_source(program) => {
            &format!("; leave out the `--`, as in `queenside test {} FILE`", P::NAME)
        }
        (true, io::ErrorKind::NotFound) if !name.contains('/') => {
            "; write ./ before a program in this folder"
        }
        (_, io::ErrorKind::Other) => "",
        (true, _) => "; compile a source file first, or name its interpreter before it",
        (false, _) if name.contains(' ') => {
            "; give the program and each argument as separate words"
        }
        _ => "",
    };
    format!("cannot run {}: {error}{hint}", quote(&name))
}
