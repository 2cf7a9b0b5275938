//! Writes the result for one program as a line of JSON.

use serde::Serialize;

use super::{
    feedback::{feedback, judge_warning},
    messages,
    row::Row,
    text::joined,
};
use crate::{
    runner::{
        defects::Defect,
        judge::{Stage, Terms},
        process::Ending,
        subject::Outcome,
        trial::Smallest,
    },
    tutor::{
        check::{
            kinds::KindReport,
            report::{CheckReport, Mismatch, WrongCase},
        },
        findings::{Diagnosis, exit},
    },
};

/// How much of the end of standard error is reported.
const STDERR_BYTES: usize = 2048;

/// A check report with more verdicts, and with the facts about the run. A program that never ran has
/// the same fields, null or empty.
#[derive(Serialize)]
struct TestReport<'a> {
    file: Option<String>,
    submission: Option<String>,
    student: Option<&'a str>,
    student_id: Option<&'a str>,
    program: Option<&'a str>,
    verdict: &'static str,
    feedback: String,
    cases: usize,
    passed: Option<usize>,
    score: Option<u8>,
    source_faults: &'a [Defect],
    judge_warning: Option<String>,
    #[serde(flatten)]
    output: OutputReport<'a>,
    seed: Option<u32>,
    compile_command: Option<String>,
    compiler_messages: Option<String>,
    run_command: Option<String>,
    confined: bool,
    exit_code: Option<i32>,
    signal: Option<i32>,
    seconds: Option<f64>,
    cpu_seconds: Option<f64>,
    peak_memory_bytes: Option<u64>,
    stderr: &'a str,
    smallest: Option<&'a Smallest>,
}

/// What a check report says about the output.
#[derive(Serialize, Default)]
struct OutputReport<'a> {
    right: usize,
    surplus: usize,
    wrong: usize,
    mismatches: &'a [Mismatch],
    diagnoses: Vec<Diagnosis>,
    kinds: &'a [KindReport],
    #[serde(skip_serializing_if = "Option::is_none")]
    smallest_wrong: Option<&'a WrongCase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white_space: Option<&'a str>,
}

impl<'a> From<&'a CheckReport> for OutputReport<'a> {
    fn from(report: &'a CheckReport) -> Self {
        // Every field is named, so that a new one cannot be forgotten here.
        let CheckReport {
            verdict: _,
            cases: _,
            right,
            surplus,
            wrong,
            mismatches,
            diagnoses,
            kinds,
            smallest_wrong,
            note,
            white_space,
        } = report;
        Self {
            right: *right,
            surplus: *surplus,
            wrong: *wrong,
            mismatches,
            diagnoses: diagnoses.worded().collect(),
            kinds,
            smallest_wrong: smallest_wrong.as_ref(),
            note: note.as_deref(),
            white_space: white_space.as_deref(),
        }
    }
}

pub fn line(row: &Row, terms: &Terms) -> serde_json::Result<String> {
    let judged = &row.judged;
    let trial = judged.trial();
    let (exit_code, signal) = match trial.map(|trial| trial.outcome) {
        Some(Outcome::Judged(_)) => (Some(0), None),
        Some(Outcome::Failed(Ending::Exited(status))) => (status.code(), exit::signal(status)),
        _ => (None, None),
    };
    let compiler_messages = match &judged.stage {
        Stage::NotCompiled(error) => Some(messages::first(&error.messages).join("\n")),
        _ => None,
    };
    let stderr = trial.map_or("", |trial| &trial.stderr);
    let report = TestReport {
        file: row.file(),
        submission: row.submission(),
        student: row.student.map(|it| it.name.as_str()),
        student_id: row.student.map(|it| it.id.as_str()),
        program: row.program.as_deref(),
        verdict: judged.verdict(),
        feedback: feedback(judged, terms),
        cases: terms.cases,
        passed: judged.passed(),
        score: row.score(),
        source_faults: trial.map_or(&[], |trial| &trial.source_faults),
        judge_warning: judged.objection.as_ref().map(judge_warning),
        output: trial.map(|trial| OutputReport::from(&trial.report)).unwrap_or_default(),
        seed: terms.seed,
        compile_command: judged.compile_command.as_deref().map(joined),
        compiler_messages,
        run_command: judged.run_command.as_deref().map(joined),
        confined: judged.is_confined,
        exit_code,
        signal,
        seconds: trial.map(|trial| trial.usage.seconds()),
        cpu_seconds: trial.map(|trial| trial.usage.cpu_seconds()),
        peak_memory_bytes: trial.map(|trial| trial.usage.peak_memory_bytes),
        stderr: &stderr[stderr.ceil_char_boundary(stderr.len().saturating_sub(STDERR_BYTES))..],
        smallest: trial.and_then(|trial| trial.smallest.as_ref()),
    };
    Ok(serde_json::to_string(&report)? + "\n")
}
