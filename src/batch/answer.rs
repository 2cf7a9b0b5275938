//! Writes the answers to a batch.

use serde::Serialize;

use super::read::Batch;
use crate::format::{
    fault::Fault,
    layout::Layout,
    values::Id,
    write::{self, Format, Pieces},
};

/// An answer, with the id of its case as the first member if the case has one.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer<A> {
    Plain(A),
    WithId {
        id: Id,
        #[serde(flatten)]
        answer: A,
    },
}

/// What became of one case. It has either an answer or an error.
#[derive(Serialize)]
struct CaseResult<A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Box<Fault>>,
}

impl<Case: Send + 'static> Batch<Case> {
    pub fn judge_output(
        self,
        layout: &Layout,
        solve: impl Fn(Case) -> i64 + Send + 'static,
    ) -> Pieces {
        write::judge_output(layout, self.cases.into_iter().map(solve))
    }

    /// `answer` is given each case and its number, counted from 1.
    pub fn json_answers<A: Serialize>(
        self,
        format: Format,
        answer: impl Fn(usize, Case) -> A + Send + 'static,
    ) -> Pieces {
        let answers = self.into_numbered().map(move |(number, id, case)| match id {
            None => Answer::Plain(answer(number, case)),
            Some(id) => Answer::WithId { id, answer: answer(number, case) },
        });
        write::json(format, answers)
    }

    fn into_numbered(self) -> impl Iterator<Item = (usize, Option<Id>, Case)> + Send {
        let mut ids = self.ids.into_iter().peekable();
        self.cases.into_iter().enumerate().map(move |(index, case)| {
            let id = ids.next_if(|(owner, _)| *owner == index).map(|(_, id)| id);
            (index + 1, id, case)
        })
    }
}

impl<Valid: Send + 'static> Batch<Result<Valid, Box<Fault>>> {
    /// One result for every case. Bad cases count in the numbers that `answer` is given.
    pub fn json_results<A: Serialize>(
        self,
        format: Format,
        answer: impl Fn(usize, Valid) -> A + Send + 'static,
    ) -> Pieces {
        let results = self.into_numbered().map(move |(number, id, case)| match case {
            Ok(valid) => CaseResult { id, answer: Some(answer(number, valid)), error: None },
            Err(fault) => CaseResult { id, answer: None, error: Some(fault) },
        });
        write::json(format, results)
    }

    pub fn valid_cases(&self) -> usize {
        self.cases.iter().filter(|case| case.is_ok()).count()
    }
}
