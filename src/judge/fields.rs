//! The fields of one line, as people type them and spreadsheets save them.

use super::cell::is_digits;

#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// What separates this field from the one before. Empty for the first.
    gap: &'a str,
    /// The field without its quotes.
    pub text: &'a str,
}

/// Splits at white space, commas and semicolons, except inside double quotes.
pub fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    let mut rest = skip_gap(line);
    std::iter::from_fn(move || {
        let start = skip_gap(rest);
        if start.is_empty() {
            return None;
        }
        let gap = &rest[..rest.len() - start.len()];
        let quoted = start.strip_prefix('"').and_then(|inner| inner.split_once('"'));
        let (text, after) = quoted
            .filter(|(_, after)| after.is_empty() || after.starts_with(is_separator))
            .unwrap_or_else(|| start.split_at(start.find(is_separator).unwrap_or(start.len())));
        rest = after;
        Some(Field { gap, text: text.trim() })
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// Passes over separators, and over the `""` that stands for an empty cell.
fn skip_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_separator);
        match text.strip_prefix("\"\"") {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

pub fn is_blank(line: &str) -> bool {
    skip_gap(line).is_empty()
}

/// Whether a cell between two fields is empty. A run of tabs is only white space.
pub fn has_empty_cell(line: &str) -> bool {
    fields(line).any(|Field { gap, .. }| gap.contains('"') || gap.matches([',', ';']).count() > 1)
}

/// The first thing on the line that may be one number with a thousands separator.
///
/// `100,223` is two numbers when commas separate the whole line and it has no number to spare.
/// `1,000` never is, because nobody writes a zero as `000` beside a plain `1`.
pub fn grouped_number(line: &str, too_many_fields: bool) -> Option<String> {
    let commas_separate = !too_many_fields && fields(line).skip(1).all(|field| field.gap == ",");
    let mut before = "";
    for Field { gap, text } in fields(line) {
        if is_grouped(text) {
            return Some(text.to_owned());
        }
        let padded = text.starts_with('0');
        let joins = match gap {
            "," => padded || !commas_separate,
            " " | "\u{a0}" | "\u{2009}" | "\u{202f}" => padded || too_many_fields && gap != " ",
            _ => false,
        };
        if joins && is_first_group(before) && is_group(text) {
            return Some(format!("{before}{gap}{text}"));
        }
        before = text;
    }
    None
}

/// `1.000`, `1'000`, or `1,000` in quotes.
fn is_grouped(text: &str) -> bool {
    let mut groups = text.split(|c| is_separator(c) || matches!(c, '.' | '\'' | '’' | '_'));
    groups.next().is_some_and(is_first_group)
        && groups.next().is_some_and(is_group)
        && groups.all(is_group)
}

fn is_first_group(text: &str) -> bool {
    text.len() <= 3 && is_digits(text) && !text.starts_with('0')
}

fn is_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}
