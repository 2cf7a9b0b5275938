//! Evaluates a term's formula, so that the formula a report shows is the one that was tested.

use std::{iter::Peekable, str::Chars};

/// The value of `formula`, which is made of integers, names, `+ - * /`, parentheses, `min` and
/// `max`. `value_of` gives the value of a name. A division that leaves a remainder has no value.
pub fn evaluate(formula: &str, value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i128> {
    let mut parser = Parser { rest: formula.chars().peekable(), value_of };
    let value = parser.sum()?;
    parser.rest.next().is_none().then_some(value)
}

/// Whether `formula` needs parentheses before it can be multiplied.
pub fn is_sum(formula: &str) -> bool {
    let mut depth = 0;
    formula.chars().any(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && matches!(c, '+' | '-')
    })
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    value_of: &'a dyn Fn(&str) -> Option<i64>,
}

impl Parser<'_> {
    fn sum(&mut self) -> Option<i128> {
        let mut value = self.product()?;
        while let Some(operator) = self.take(&['+', '-']) {
            value += if operator == '+' { self.product()? } else { -self.product()? };
        }
        Some(value)
    }

    fn product(&mut self) -> Option<i128> {
        let mut value = self.factor()?;
        while let Some(operator) = self.take(&['*', '/']) {
            value = match (operator, self.factor()?) {
                ('*', factor) => value.checked_mul(factor)?,
                (_, divisor) => (value.checked_rem(divisor)? == 0).then(|| value / divisor)?,
            };
        }
        Some(value)
    }

    fn factor(&mut self) -> Option<i128> {
        self.take(&[]);
        let word: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_alphanumeric)).collect();
        if self.take(&['(']).is_none() {
            return word.parse().ok().or_else(|| (self.value_of)(&word)).map(i128::from);
        }
        let mut value = self.sum()?;
        if self.take(&[',']).is_some() {
            value = if word == "min" { value.min(self.sum()?) } else { value.max(self.sum()?) };
        }
        self.take(&[')']).map(|_| value)
    }

    /// Skips spaces, and then takes the next character if it is one of `symbols`.
    fn take(&mut self, symbols: &[char]) -> Option<char> {
        while self.rest.next_if_eq(&' ').is_some() {}
        self.rest.next_if(|next| symbols.contains(next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precedence_and_exactness_hold() {
        let value = |formula| evaluate(formula, &|name| (name == "m").then_some(5));
        assert_eq!(value("20 - 2*m*(m - 1)/4 - min(m, 3) + max(m, 3)"), Some(12));
        assert_eq!(["m/2", "m/0", "n", "(m", "m m"].map(value), [None; 5]);
    }
}
