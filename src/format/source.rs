//! The bytes of an input. They are decoded only if a byte order mark or a `charset` says how.
//!
//! Numbers, names and delimiters are ASCII, so any other byte can be left as it was sent.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{error::InputError, text::line_after};

pub struct Source<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// Whether the sender named an encoding. If so, `bytes` are meant to be UTF-8.
    pub is_declared: bool,
    /// Whether `bytes` are exactly what was sent.
    pub is_verbatim: bool,
}

impl<'a> Source<'a> {
    pub fn new(sent: &'a [u8], charset: Option<&'static Encoding>) -> Result<Self, InputError> {
        let (encoding, mark) =
            Encoding::for_bom(sent).map_or((charset, 0), |it| (Some(it.0), it.1));
        let mut bytes = Cow::Borrowed(&sent[mark..]);
        if let Some(encoding) = encoding.filter(|&encoding| encoding != UTF_8) {
            let (text, has_errors) = encoding.decode_without_bom_handling(&sent[mark..]);
            if has_errors {
                let decoded = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
                return Err(InputError::Undecodable { line: line_after(decoded.as_bytes()) });
            }
            bytes = text.into_owned().into_bytes().into();
        }
        if is_binary(&bytes) {
            return Err(InputError::NotText);
        }
        let is_verbatim = matches!(bytes, Cow::Borrowed(_)) && mark == 0 || *bytes == *sent;
        Ok(Self { bytes, is_declared: encoding.is_some(), is_verbatim })
    }
}

/// The `bytes` as text, for a format in which every byte counts.
pub fn utf8(bytes: &[u8]) -> Result<&str, InputError> {
    str::from_utf8(bytes).map_err(|error| InputError::Undecodable {
        line: line_after(&bytes[..error.valid_up_to()]),
    })
}

/// A binary file is refused whole, so that its bytes are not taken for thousands of bad cases.
/// It has a NUL on its first line, or has a NUL and is not UTF-8.
fn is_binary(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii_start();
    memchr::memchr(0, bytes)
        .is_some_and(|at| line_after(&bytes[..at]) == 1 || str::from_utf8(bytes).is_err())
}
