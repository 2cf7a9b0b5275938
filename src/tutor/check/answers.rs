//! Picks out the lines of an output that are answers. The others are remarks, such as prompts and
//! debugging lines.

use std::cmp::Reverse;

use super::lines::{Answer, Line, printed};

/// A program that prints more forms of line than this before its first answer is not understood.
const MOST_FORMS: usize = 8;

pub struct Answers<'a> {
    /// The first of them.
    pub lines: Vec<Line<'a>>,
    /// How many there are in all.
    pub count: usize,
}

/// A rule for which lines are answers.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// The lines in the judge's form.
    Plain,
    WithNumber,
    NotBlank,
    /// The lines with this [`Answer::form`].
    Form(u64),
}

/// What a rule makes of an output.
struct Trial {
    rule: Rule,
    lines: usize,
    /// How many of those lines are right, if they are taken in order.
    agreeing: usize,
}

impl<'a> Answers<'a> {
    /// Takes the lines in the judge's form if there is one for each case. Otherwise it follows the
    /// rule that gives the most `right` answers. It keeps the first `most` lines.
    pub fn of(output: &'a str, right: &[i64], labelled: bool, most: usize) -> Self {
        let mut trials = Vec::from([Rule::Plain, Rule::WithNumber, Rule::NotBlank].map(Trial::new));
        for (line, narrowest) in classified(output, labelled) {
            let is_new =
                |rule| trials.len() < 3 + MOST_FORMS && trials.iter().all(|it| it.rule != rule);
            if let Some(rule) = narrowest.filter(|&rule| is_new(rule)) {
                trials.push(Trial::new(rule));
            }
            let mut value = None;
            for trial in trials.iter_mut().filter(|trial| trial.rule.includes(narrowest)) {
                if let Some(&right) = right.get(trial.lines) {
                    let printed = *value.get_or_insert_with(|| printed(line.text));
                    trial.agreeing += usize::from(printed.is(right));
                }
                trial.lines += 1;
            }
        }
        match trials[0].lines {
            0 => drop(trials.remove(0)),
            plain if plain == right.len() => trials.truncate(1),
            _ => trials.truncate(3),
        }
        let merit = |trial: &&Trial| {
            // A few values agree by chance under any rule.
            let is_clear = 2 * trial.agreeing > trial.lines.min(right.len());
            Reverse((is_clear.then_some(trial.agreeing), trial.lines == right.len()))
        };
        let (rule, count) =
            trials.iter().min_by_key(merit).map_or((Rule::Plain, 0), |it| (it.rule, it.lines));
        let lines = classified(output, labelled).filter(|&(_, narrowest)| rule.includes(narrowest));
        let mut kept = Vec::with_capacity(count.min(most));
        kept.extend(lines.map(|(line, _)| line).take(count.min(most)));
        Self { lines: kept, count }
    }
}

/// Each line that is not blank. If it holds a number, it comes with the narrowest rule that includes it.
fn classified(output: &str, labelled: bool) -> impl Iterator<Item = (Line<'_>, Option<Rule>)> {
    let rule = move |answer: Answer| {
        if answer.is_plain(labelled) { Rule::Plain } else { Rule::Form(answer.form()) }
    };
    let lines = Line::filled(output);
    lines.map(move |line| (line, Answer::find(line.text).map(rule)))
}

impl Rule {
    fn includes(self, narrowest: Option<Self>) -> bool {
        match self {
            Self::NotBlank => true,
            Self::WithNumber => narrowest.is_some(),
            Self::Plain | Self::Form(_) => narrowest == Some(self),
        }
    }
}

impl Trial {
    fn new(rule: Rule) -> Self {
        Self { rule, lines: 0, agreeing: 0 }
    }
}
