//! Takes one submission or command to its result.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    defects::uva::{Objection, objection},
    language::{self, Language},
    process::{Limits, Place, Program, confinement},
    source::{CompileError, Conditions, Source, ToolError},
    subject::{Outcome, Step, Subject},
    submission::{Refusal, Submission},
    trial::{Trial, trial},
};
use crate::tutor::lessons::Lesson;

/// The terms of a test, which are the same for every program.
pub struct Terms {
    /// The problem's name.
    pub problem: &'static str,
    pub cases: usize,
    /// There is none for the user's own cases.
    pub seed: Option<u32>,
    pub limits: Limits,
    pub compile_time: Duration,
    pub search_time: Duration,
}

/// The result for one program.
pub struct Judged {
    pub compile_command: Option<Vec<OsString>>,
    pub run_command: Option<Vec<OsString>>,
    pub stage: Stage,
    /// The user's own command never is.
    pub is_confined: bool,
    /// Why UVa would reject it, although it is accepted here.
    pub objection: Option<Objection>,
}

/// How far a program got.
pub enum Stage {
    /// It could not be tested, for a reason that is not in its code.
    NotTested(Obstacle),
    NotCompiled(CompileError),
    Ran(Box<Trial>),
}

/// Why a program could not be tested.
pub enum Obstacle {
    Refused(Refusal),
    /// The language's compiler or interpreter did not start.
    Tool {
        language: &'static Language,
        tool: &'static str,
        error: io::Error,
    },
    /// The compiler rejects an empty program too.
    BrokenTool {
        tool: &'static str,
        messages: String,
        is_confined: bool,
    },
    /// A source was built, but one of its runs could not be made.
    NotRun(io::Error),
    /// The user's own command did not start.
    Command {
        program: PathBuf,
        error: io::Error,
    },
    /// The user's own command is a source file.
    SourceAsCommand(PathBuf),
    Machine(io::Error),
}

impl Judged {
    fn new(stage: Stage) -> Self {
        Self { compile_command: None, run_command: None, stage, is_confined, objection: None }
    }

    pub fn not_tested(reason: Obstacle) -> Self {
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
    is_confined: bool,
}

impl<P: Lesson> Judge<P> {
    /// Sources are confined wherever the system can do it, unless `unconfined` is set.
    pub fn new(cases: Vec<P::Valid>, terms: Terms, unconfined: bool) -> Self {
        Self { cases, terms, is_confined: !unconfined && confinement::lack().is_none() }
    }

    /// Tests an author's sources. Asking what UVa would say takes a second compile.
    pub async fn submission(
        &self,
        submission: Submission,
        asks_uva: bool,
        progress: &dyn Fn(Step),
    ) -> Judged {
        self.try_submission(submission, asks_uva, progress).await.unwrap_or_else(Judged::not_tested)
    }

    async fn try_submission(
        &self,
        submission: Submission,
        asks_uva: bool,
        progress: &dyn Fn(Step),
    ) -> Result<Judged, Obstacle> {
        let Self { terms: Terms { compile_time, limits, .. }, is_confined, .. } = *self;
        let conditions =
            Conditions { compile_time, memory_bytes: limits.memory_bytes, is_confined };
        let mut source = Source::new(submission, conditions).map_err(Obstacle::Machine)?;

        progress(Step::Compiling);
        let language = source.language();
        let compiled = source.compile().await.map_err(|error| match error {
            ToolError::NotRun(tool, error) => Obstacle::Tool { language, tool, error },
            ToolError::Broken(tool, messages) => {
                Obstacle::BrokenTool { tool, messages, is_confined }
            }
        })?;
        let compile_command = Some(source.compile_command());
        if let Some(error) = compiled {
            return Ok(Judged {
                compile_command,
                is_confined,
                ..Judged::new(Stage::NotCompiled(error))
            });
        }
        let trial =
            self.run(&source.program(), Some(&source), progress).await.map_err(Obstacle::NotRun)?;

        progress(Step::Checking);
        let is_accepted = trial.outcome == Outcome::ACCEPTED;
        let objection = if is_accepted && asks_uva { objection(&source).await } else { None };
        Ok(Judged {
            compile_command,
            run_command: Some(source.run_command()),
            stage: Stage::Ran(trial),
            is_confined,
            objection,
        })
    }

    /// Runs the user's own command, in the user's folder.
    pub async fn command(&self, words: &[OsString], progress: &dyn Fn(Step)) -> Judged {
        let path = PathBuf::from(words.first().cloned().unwrap_or_default());
        // Source code must not be started even if it is marked executable. A shell would interpret it.
        if is_source(&path) && !is_script(&path) {
            return Judged::not_tested(Obstacle::SourceAsCommand(path));
        }
        let program = Program {
            words: words.to_vec(),
            place: Place::Users,
            environment: None,
            confinement: None,
        };
        match self.run(&program, None, progress).await {
            Ok(trial) => {
                Judged { run_command: Some(program.words), ..Judged::new(Stage::Ran(trial)) }
            }
            Err(error) => Judged::not_tested(Obstacle::Command { program: path, error }),
        }
    }

    async fn run(
        &self,
        program: &Program,
        source: Option<&Source>,
        progress: &dyn Fn(Step),
    ) -> io::Result<Box<Trial>> {
        let subject = Subject::<P>::new(program, self.terms.limits, progress);
        trial(subject, source, self.cases.clone(), self.terms.search_time).await.map(Box::new)
    }
}

pub fn is_source(path: &Path) -> bool {
    language::of(path).is_some() && path.is_file()
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
}
