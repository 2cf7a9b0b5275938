//! What a compiler said about a source that it did not build.

use super::workspace::Workspace;
use crate::runner::{process::Ending, submission::file::File};

pub struct CompileError {
    pub ending: Ending,
    /// They name each file as its author does.
    pub messages: String,
    pub cause: Option<CompileCause>,
}

/// A cause that the tool's words show, but do not say plainly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CompileCause {
    NoMain,
    Python2,
}

impl CompileError {
    pub(super) fn new(ending: Ending, said: &str, workspace: &Workspace, files: &[File]) -> Self {
        // An indented line quotes the source, which could say anything.
        let cause = said.lines().filter(|line| !line.starts_with(' ')).find_map(cause);
        let lines = said.split_inclusive('\n');
        let lines = lines.map(|line| with_own_name(line, workspace, files).unwrap_or(line.into()));
        Self { ending, messages: lines.collect(), cause }
    }
}

fn cause(line: &str) -> Option<CompileCause> {
    let is_unlinked = ["`main'", "`WinMain'", "'main'"]
        .iter()
        .any(|name| line.ends_with(&format!("undefined reference to {name}")));
    if is_unlinked || line.starts_with("error[E0601]") {
        return Some(CompileCause::NoMain);
    }
    line.starts_with("SyntaxError: Missing parentheses in call to").then_some(CompileCause::Python2)
}

/// Rewrites the path in a line's first `PATH:`, or in Python's `"PATH", line`.
fn with_own_name(line: &str, workspace: &Workspace, files: &[File]) -> Option<String> {
    let (head, rest) = line.split_at(line.find("\", line ").or_else(|| line.find(':'))?);
    let after = |mark| head.rfind(mark).map(|at| at + 1);
    [Some(0), after('"'), after(' ')].into_iter().flatten().find_map(|start| {
        let file = files.get(workspace.original(&head[start..])?)?;
        Some(format!("{}{}{rest}", &head[..start], file.path.display()))
    })
}
