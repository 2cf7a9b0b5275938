//! Writes integers eight digits at a time.
//!
//! The `itoa` crate formats into a buffer of its own. Copying a few bytes of unknown length out of
//! that buffer took longer than working out the digits.

const EIGHT_DIGITS: u64 = 100_000_000;

/// Appends `value` in decimal.
#[inline(always)]
pub fn push(out: &mut Vec<u8>, value: u64) {
    if value < EIGHT_DIGITS {
        return push_short(out, value);
    }
    let (high, low) = (value / EIGHT_DIGITS, value % EIGHT_DIGITS);
    if high < EIGHT_DIGITS {
        push_short(out, high);
    } else {
        push_short(out, high / EIGHT_DIGITS);
        out.extend_from_slice(&ascii(spread(high % EIGHT_DIGITS)));
    }
    out.extend_from_slice(&ascii(spread(low)));
}

/// Always copies eight bytes, and then cuts off as many as there were leading zeros.
#[inline(always)]
fn push_short(out: &mut Vec<u8>, value: u64) {
    let digits = spread(value);
    let zeros = (digits.trailing_zeros() as usize / 8).min(7);
    out.extend_from_slice(&ascii(digits >> (8 * zeros)));
    out.truncate(out.len() - zeros);
}

/// Gives each of eight digits a byte, with the first digit in the lowest byte. Each step halves
/// every group at once. The multiplications and shifts are divisions by 100 and by 10.
fn spread(value: u64) -> u64 {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let high_pairs = ((fours * 5243) >> 19) & 0x0000_007f_0000_007f;
    let pairs = high_pairs | ((fours - high_pairs * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - tens * 10) << 8)
}

fn ascii(digits: u64) -> [u8; 8] {
    (digits | u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_digits_are_those_of_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        let every_group = (0..10_000).flat_map(|group| [group, group * 10_001]);
        let powers = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        let random = (0..20_000).map(|_| rng.u64(..) >> rng.u32(..64));
        for value in every_group.chain(powers).chain(random).chain([u64::MAX]) {
            let mut out = b"0".to_vec();
            super::push(&mut out, value);
            assert_eq!(String::from_utf8(out).unwrap(), format!("0{value}"));
        }
    }
}
