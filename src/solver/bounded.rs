use std::{error::Error, fmt, ops::RangeInclusive};

/// An integer known to lie from `MIN` to `MAX`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounded<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    /// The values that [`Bounded::new`] accepts.
    pub const RANGE: RangeInclusive<i64> = MIN as i64..=MAX as i64;

    /// Checks `value` against the range.
    ///
    /// # Errors
    ///
    /// When `value` is below `MIN` or above `MAX`.
    pub fn new(value: i64) -> Result<Self, OutOfRange> {
        match u32::try_from(value) {
            Ok(value) if (MIN..=MAX).contains(&value) => Ok(Self(value)),
            _ => Err(OutOfRange { value, min: MIN, max: MAX }),
        }
    }

    /// The value.
    #[must_use]
    pub fn get(self) -> i64 {
        self.0.into()
    }
}

/// A value that [`Bounded::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfRange {
    value: i64,
    min: u32,
    max: u32,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, min, max } = self;
        write!(f, "{value} is not from {min} to {max}")
    }
}

impl Error for OutOfRange {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_inside_and_nothing_wraps_into_range() {
        for value in [1, 8] {
            assert_eq!(Bounded::<1, 8>::new(value).unwrap().get(), value);
        }
        for value in [i64::MIN, -1, 0, 9, (1 << 32) + 1, i64::MAX] {
            let error = Bounded::<1, 8>::new(value).unwrap_err();
            assert_eq!(error.to_string(), format!("{value} is not from 1 to 8"));
        }
    }
}
