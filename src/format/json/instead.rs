//! Says what a text is instead, when it is not the array of cases that it was meant to be.

use serde_json::value::RawValue;

use super::walk::for_each_member;
use crate::format::{
    cause::{Cause, ENCODED_TWICE},
    cell::Cell,
    error::InputError,
    fault::{Clue, Place},
    heading::{could_be_case, searched},
    layout::Layout,
    rows::DELIMITERS,
    text::{Excerpt, Lines, quote},
    words::{MOST_WORDS, words},
};

/// Whether the text is one JSON string, which holds an array or an object.
pub fn is_encoded_twice(text: &str) -> bool {
    let inner = text.trim_start().strip_prefix('"').unwrap_or_default();
    inner.starts_with(['[', '{']) && serde_json::from_str::<&RawValue>(text).is_ok()
}

/// Refuses cases in JSON that come after something else, such as a comment or a Markdown fence. If any
/// line could be a case of judge text or of a table, the JSON may be only a note.
pub fn refuse_preamble(text: &str, layout: &Layout) -> Result<(), InputError> {
    let text = searched(text);
    let Some(at) = memchr::memchr(b'{', text.as_bytes()) else { return Ok(()) };
    let (before, object) = (&text[..at], &text[at + 1..]);
    let mut strings = object.split('"').skip(1).step_by(2).take(MOST_WORDS);
    let names_a_field = strings.any(|name| layout.position(name).is_some());
    let (before, bracket) =
        before.trim_end().strip_suffix('[').map_or((before, '{'), |it| (it, '['));
    if !object.trim_start().starts_with('"')
        || !names_a_field
        || Lines::new(text).any(|line| could_be_case(line, line.split(DELIMITERS), layout))
    {
        return Ok(());
    }
    let mut lines = Lines::new(before);
    let Some(first) = lines.find(|line| !line.trim().is_empty()) else { return Ok(()) };
    let quoted = (!first.starts_with("```")).then(|| Excerpt::from(first.trim()));
    let first = quoted.as_ref().map_or("a Markdown fence".into(), Excerpt::to_string);
    let cause = format!(
        "this is not JSON, because {first} stands before the `{bracket}`; send the JSON alone"
    );
    Err(InputError::Malformed { line: lines.number(), cause, quoted, clue: None })
}

/// The error for a text that does not start with `[`.
pub fn not_an_array(text: &str, layout: &Layout) -> InputError {
    if let Err(error) = refuse_preamble(text, layout) {
        return error;
    }
    let is_numbers = |line| {
        let first: Vec<_> = words(line).take(MOST_WORDS).collect();
        let integers = first.iter().filter(|word| Cell::is_integer(word.text)).count();
        integers > 0 && integers * 2 >= first.len()
    };
    let is_object = text.trim_start().starts_with('{');
    let clue = if is_object {
        let is_whole = |line: &str| serde_json::from_str::<&RawValue>(line).is_ok();
        let mut lines = Lines::new(text.trim_start());
        (lines.next().is_some_and(is_whole) && lines.rest().trim_start().starts_with('{'))
            .then_some(Clue::JsonLinesAsJson)
    } else {
        Lines::new(text).take(10).any(is_numbers).then_some(Clue::TextAsJson)
    };
    let json: &RawValue = match serde_json::from_str(text) {
        Ok(json) => json,
        Err(error) => return InputError::syntax(&error, text, clue),
    };
    let detail = match wrapped_batch(json, layout) {
        Some(cure) => cure,
        None if is_object => {
            "a batch is an array of cases, even of one: wrap this object in [ ]".to_owned()
        }
        None if is_encoded_twice(text) => format!("{} {ENCODED_TWICE}", quote(json.get())),
        None => format!("a batch is an array of cases, but this is {}", quote(json.get())),
    };
    Cause::bad_shape(detail).at(Place::Document).into()
}

/// Recognises an object that holds a whole batch instead of one case, and says what to send.
pub fn wrapped_batch(json: &RawValue, layout: &Layout) -> Option<String> {
    let (mut columns, mut numbers, mut inner) = (0, 0, None);
    for_each_member(json, |name, value| {
        let is_number_field = layout.position(name).is_some_and(|at| at < layout.width());
        let items = value.get().strip_prefix('[').map(str::trim_start);
        if is_number_field && value.get().starts_with(['{', '[']) {
            columns += 1;
        } else if is_number_field {
            numbers += 1;
        } else if items.is_some_and(|items| items.starts_with(['{', ']'])) {
            inner.get_or_insert_with(|| quote(name));
        }
    });
    let cure = match inner {
        _ if numbers > 0 => return None,
        _ if columns > 0 => {
            "this object holds columns; in pandas, use to_json(orient=\"records\")".to_owned()
        }
        Some(name) => {
            format!("this object wraps one; send only the inner array, which is under {name}")
        }
        None => return None,
    };
    Some(format!("a batch is an array of cases, but {cure}"))
}
