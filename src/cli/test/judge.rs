//! Takes one submission or command to its result.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{progress::Progress, submissions};
use crate::{
    format::text::quote,
    tutor::{
        lessons::Lesson,
        run::{
            faults::{
                self,
                uva::{Objection, objection},
            },
            process::{Limits, Program},
            source::{
                CompileError, Source,
                choice::Wanted,
                language::{self, Language},
                submission::Submission,
            },
            subject::{Outcome, Subject, judge_input},
            trial::{Trial, trial},
        },
    },
};

/// The terms of a test, which are the same for every program.
pub struct Terms {
    pub cases: usize,
    /// There is none for the user's own cases.
    pub seed: Option<u32>,
    pub limits: Limits,
    pub compile_time: Duration,
    pub search_time: Duration,
    /// The file to start from, in a folder that has several programs.
    pub main: Option<PathBuf>,
}

/// The result for one program.
pub struct Judged {
    pub compile_command: Option<String>,
    pub run_command: Option<String>,
    pub stage: Stage,
    /// Why UVa would reject it, although it is accepted here.
    pub objection: Option<Objection>,
}

/// How far a program got.
pub enum Stage {
    /// It could not be tested, for a reason that is not in its code.
    NotTested(String),
    NotCompiled(CompileError),
    Ran(Box<Trial>),
}

impl Judged {
    fn new(stage: Stage) -> Self {
        Self { compile_command: None, run_command: None, stage, objection: None }
    }

    fn not_tested(reason: String) -> Self {
        Self::new(Stage::NotTested(reason))
    }

    /// The number of cases with a right answer, however the run ended. It is unknown without a test.
    pub fn passed(&self) -> Option<usize> {
        match &self.stage {
            Stage::NotTested(_) => None,
            Stage::NotCompiled(_) => Some(0),
            Stage::Ran(trial) => Some(trial.report.right),
        }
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
    /// Tests a file or a folder. Asking what UVa would say takes a second compile.
    pub async fn submission(&self, path: &Path, asks_uva: bool, progress: Progress) -> Judged {
        self.try_submission(path, asks_uva, &progress).await.unwrap_or_else(Judged::not_tested)
    }

    async fn try_submission(
        &self,
        path: &Path,
        asks_uva: bool,
        progress: &Progress,
    ) -> Result<Judged, String> {
        let wanted = Wanted { problem: P::NAME, uva: P::UVA, main: self.terms.main.as_deref() };
        let submission = Submission::read(path, &wanted);
        let submission = submission.map_err(|refusal| submissions::reason(&refusal, P::NAME))?;
        let mut source =
            Source::new(submission, self.terms.compile_time).map_err(|it| it.to_string())?;

        progress.compiling();
        let compiled = source.compile().await;
        let (language, compile, run) =
            (source.language(), source.compile_command(), source.run_command());
        let compile_command = Some(joined(&compile));
        if let Some(error) = compiled.map_err(|error| no_tool::<P>(language, &compile, &error))? {
            return Ok(Judged { compile_command, ..Judged::new(Stage::NotCompiled(error)) });
        }
        let ran = self.run(&source.program(), progress).await;
        let mut trial = ran.map_err(|error| no_tool::<P>(language, &run, &error))?;

        progress.checking();
        let is_accepted = trial.outcome == Outcome::ACCEPTED;
        if !is_accepted {
            let batch = judge_input::<P>(&self.cases);
            faults::add_to(&mut trial, &source, &batch, self.terms.limits).await;
        }
        let objection = if is_accepted && asks_uva { objection(&source).await } else { None };
        Ok(Judged {
            compile_command,
            run_command: Some(joined(&run)),
            stage: Stage::Ran(trial),
            objection,
        })
    }

    /// Runs the user's own command, in the user's folder.
    pub async fn command(&self, words: &[OsString], progress: Progress) -> Judged {
        let program = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
        // Source code must not be started even if it is marked executable. A shell would interpret it.
        let ran = if is_source(program) && !is_script(program) {
            Err(io::Error::other("it is source code"))
        } else {
            let program = Program { words: words.to_vec(), folder: None, environment: None };
            self.run(&program, &progress).await
        };
        match ran {
            Ok(trial) => {
                Judged { run_command: Some(joined(words)), ..Judged::new(Stage::Ran(trial)) }
            }
            Err(error) => Judged::not_tested(cannot_run::<P>(program, &error)),
        }
    }

    async fn run(&self, program: &Program, progress: &Progress) -> io::Result<Box<Trial>> {
        let progress = |cases| progress.running(cases);
        let subject = Subject::<P>::new(program, self.terms.limits, &progress);
        trial(subject, self.cases.clone(), self.terms.search_time).await.map(Box::new)
    }
}

fn is_source(path: &Path) -> bool {
    language::of(path).is_some() && path.is_file()
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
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
