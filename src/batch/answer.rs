//! Writes the answers to a batch.

use serde::Serialize;

use super::read::Batch;
use crate::{
    format::{
        fault::{Fault, WordedFault},
        table::writer::table,
        values::Id,
        write::{self, Format, Pieces},
    },
    problems::problem::Problem,
};

/// An answer, with the id of its case as the first member if the case has one.
#[derive(Serialize)]
struct AnswerWithId<A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(flatten)]
    answer: A,
}

/// What became of one case. It has either an answer or an error.
#[derive(Serialize)]
struct CaseResult<A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<WordedFault>,
}

/// A valid case, or the first fault of a bad one.
type Checked<P> = Result<<P as Problem>::Valid, Box<Fault>>;

impl<P: Problem> Batch<P> {
    /// One answer for each case, of a batch that has no bad ones.
    pub fn answers(self, format: Format, explain: bool) -> Pieces {
        match format {
            Format::Text => write::judge_output(P::LAYOUT, self.cases.into_iter().map(P::solve)),
            Format::Table => self.table(false),
            json if self.ids.is_empty() => {
                let cases = self.cases.into_iter().zip(1..);
                write::json(json, cases.map(move |(case, number)| P::answer(number, case, explain)))
            }
            json => {
                let answers = self.into_numbered().filter_map(move |(number, id, case)| {
                    Some(AnswerWithId { id, answer: P::answer(number, case.ok()?, explain) })
                });
                write::json(json, answers)
            }
        }
    }

    /// An answer or an error for each case, in JSON or as a table.
    pub fn results(self, format: Format, explain: bool) -> Pieces {
        if format == Format::Table {
            return self.table(true);
        }
        let results = self.into_numbered().map(move |(number, id, case)| match case {
            Ok(case) => {
                CaseResult { id, answer: Some(P::answer(number, case, explain)), error: None }
            }
            Err(fault) => CaseResult { id, answer: None, error: Some(fault.worded()) },
        });
        write::json(format, results)
    }

    fn table(self, has_errors: bool) -> Pieces {
        let has_ids = !self.ids.is_empty();
        let heading = has_ids.then_some(Id::FIELD).into_iter().chain(P::LAYOUT.names());
        let heading = heading.chain([P::ANSWER_COLUMN]).chain(has_errors.then_some("error"));
        table(&heading.collect::<Vec<_>>(), self.into_numbered(), move |row, (_, id, case)| {
            if has_ids {
                match id {
                    Some(id) => id.write_cell(row)?,
                    None => row.text("")?,
                }
            }
            match case {
                Ok(case) => {
                    P::numbers(case).as_ref().iter().try_for_each(|&number| row.number(number))?;
                    row.number(P::solve(case))?;
                    if has_errors { row.text("") } else { Ok(()) }
                }
                Err(fault) => {
                    (0..=P::LAYOUT.width()).try_for_each(|_| row.text(""))?;
                    row.text(&fault.cause.to_string())
                }
            }
        })
    }

    /// Every case in order, with its number from 1 and its id.
    fn into_numbered(self) -> impl Iterator<Item = (usize, Option<Id>, Checked<P>)> + Send {
        let indices = 0..self.count();
        let (mut ids, mut faults) =
            (self.ids.into_iter().peekable(), self.faults.into_iter().peekable());
        let mut cases = self.cases.into_iter();
        indices.map_while(move |index| {
            let id = ids.next_if(|(owner, _)| *owner == index).map(|(_, id)| id);
            let case = match faults.next_if(|(owner, _)| *owner == index) {
                Some((_, fault)) => Err(fault),
                None => Ok(cases.next()?),
            };
            Some((index + 1, id, case))
        })
    }
}
