//! The fast path for a line that is written exactly as the judge writes it.
//!
//! Nearly every line is plain digits with one space between numbers. Any other line is left to
//! the general reader, which accepts more and can say what is wrong.

use std::fmt::{self, Display};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, SeqAccess,
    value::{I64Deserializer, SeqAccessDeserializer},
};

/// The case on the first line of `text`, and the length of that line with its line end.
/// A line of zeros is left to the general reader, because it may be the end marker.
pub fn read_line<Case: DeserializeOwned>(text: &str, numbers: usize) -> Option<(Case, usize)> {
    let mut line = Line { text: text.as_bytes(), at: 0, numbers_left: numbers, sum: 0 };
    let case = Case::deserialize(SeqAccessDeserializer::new(&mut line)).ok()?;
    (line.numbers_left == 0 && line.sum != 0).then_some((case, line.at))
}

/// Feeds a line's numbers to the fields of a derived struct, in order.
struct Line<'a> {
    text: &'a [u8],
    at: usize,
    numbers_left: usize,
    sum: i64,
}

impl Line<'_> {
    // Without this, a batch of judge text takes 22% more instructions.
    #[inline(always)]
    fn next_number(&mut self) -> Option<i64> {
        let left = self.numbers_left.checked_sub(1)?;
        let window = self.text.get(self.at..)?.first_chunk()?;
        let (value, digits) = number(*window)?;
        let end = self.at + digits + 1;
        self.at = match (window.get(digits)?, left) {
            (b' ', 1..) | (b'\n', 0) => end,
            (b'\r', 0) => end + usize::from(self.text.get(end) == Some(&b'\n')),
            _ => return None,
        };
        self.numbers_left = left;
        self.sum += value;
        Some(value)
    }
}

impl<'de> SeqAccess<'de> for Line<'_> {
    type Error = NotPlain;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, NotPlain> {
        self.next_number().map(|value| seed.deserialize(I64Deserializer::new(value))).transpose()
    }
}

/// Leaves a line to the general reader. Serde's own error type would build a message for each.
#[derive(Debug)]
struct NotPlain;

impl Display for NotPlain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the line is not plain")
    }
}

impl std::error::Error for NotPlain {}

impl de::Error for NotPlain {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

/// The number of one to seven digits that starts `window`, and how many digits it has.
///
/// The eight bytes are handled as one `u64`. A loop over them would cause a branch misprediction
/// whenever the length changes, which costs more than all of this arithmetic.
fn number(window: [u8; 8]) -> Option<(i64, usize)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    // A digit's byte becomes its value. Any other byte is then above 9, so adding 118 overflows it.
    let word = u64::from_le_bytes(window) ^ (EACH * u64::from(b'0'));
    let others = (word | word.wrapping_add(EACH * 118)) & (EACH * 128);
    let digits = others.trailing_zeros() as usize / 8;
    // A leading zero may be a thousands group, as in `1 000`.
    if !(1..8).contains(&digits) || window[0] == b'0' && digits > 1 {
        return None;
    }
    // Pad to eight digits with zeros, and then join neighbours into pairs, fours and the whole.
    let word = word << (64 - 8 * digits);
    let pairs = (word * 10 + (word >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let whole = (fours & 0xffff) * 10_000 + (fours >> 32);
    Some((whole.cast_signed(), digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_what_the_standard_library_reads_whatever_byte_follows() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (length, after) in (0..=8).flat_map(|length| (0..=255).map(move |byte| (length, byte)))
        {
            for _ in 0..20 {
                let mut window: [u8; 8] = std::array::from_fn(|_| rng.u8(..));
                window[..length].fill_with(|| rng.u8(b'0'..=b'9'));
                window[length.min(7)] = after;
                let digits = window.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let text = str::from_utf8(&window[..digits]).unwrap();
                let plain = text.parse().ok().filter(|n: &i64| n.to_string() == text && digits < 8);
                assert_eq!(number(window), plain.map(|n| (n, digits)), "{window:?}");
            }
        }
    }
}
