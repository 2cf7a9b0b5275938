//! One number of a case as it was written, in any format.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell<'a> {
    Integer(i64),
    /// An integer of more than 18 digits, of either sign.
    Huge(&'a str),
    NotInteger(&'a str),
    /// A table's cell with nothing in it.
    Empty,
    Missing,
}

impl<'a> Cell<'a> {
    /// Reads a decimal such as `4`, `4.0` or `1e6`.
    #[inline]
    pub fn parse(text: &'a str) -> Self {
        text.parse::<u32>()
            .map_or_else(|_| Self::parse_decimal(text), |value| Self::Integer(value.into()))
    }

    /// Whether `text` is an integer, of any size.
    pub fn is_integer(text: &str) -> bool {
        !matches!(Cell::parse(text), Cell::NotInteger(_))
    }

    /// This works on the digits, because a double would take `4.00000000000000000001` for 4.
    fn parse_decimal(text: &'a str) -> Self {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if !unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            return Self::NotInteger(text);
        }
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let exponent_digits = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
        if ![whole, fraction, exponent_digits].into_iter().all(is_digits) {
            return Self::NotInteger(text);
        }

        let shift = exponent_digits.parse().unwrap_or(usize::MAX);
        let point = if exponent.starts_with('-') {
            whole.len().saturating_sub(shift)
        } else {
            whole.len().saturating_add(shift)
        };
        let digits = whole.bytes().chain(fraction.bytes());
        let Some(first) = digits.clone().position(|digit| digit != b'0') else {
            return Self::Integer(0);
        };
        if digits.clone().skip(point).any(|digit| digit != b'0') {
            return Self::NotInteger(text);
        }
        if point - first > 18 {
            return Self::Huge(text);
        }
        let significant = digits.chain(std::iter::repeat(b'0')).take(point).skip(first);
        let value = significant.fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
        Self::Integer(if text.starts_with('-') { -value } else { value })
    }
}

/// Whether `text` is one or more ASCII digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_an_integer_is_read_exactly() {
        for (text, value) in [
            ("4", 4),
            ("+4", 4),
            ("-4.0", -4),
            ("0000000000000000000000004", 4),
            ("1e6", 1_000_000),
            ("1.5E+03", 1500),
            ("400e-2", 4),
            ("0.04e2", 4),
            ("-0", 0),
            ("0e99999999999999999999999", 0),
            ("999999999999999999", 999_999_999_999_999_999),
        ] {
            assert_eq!(Cell::parse(text), Cell::Integer(value), "{text}");
        }
    }

    #[test]
    fn nothing_is_rounded_to_an_integer() {
        let fractions =
            ["4.5", "4.00000000000000000001", "1e-400", "45e-1", "1e-99999999999999999999"];
        for text in fractions.into_iter().chain(["", "-", "4.", "1e", "0x4", "8x8", "--4", "٤"]) {
            assert_eq!(Cell::parse(text), Cell::NotInteger(text));
        }
        for text in ["1e18", "-9223372036854775809", "1e99999999999999999999999"] {
            assert_eq!(Cell::parse(text), Cell::Huge(text));
        }
    }
}
