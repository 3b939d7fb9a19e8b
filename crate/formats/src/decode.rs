//! From the bytes of a file to its text.

use gridstep_core::error::{Error, Result};
use std::borrow::Cow;

/// The largest file that is read.
pub const MAX_BYTES: usize = 128 << 20;

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without a byte-order mark. Its lines end
/// in LF or CRLF.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::Invalid("the file is larger than the limit of 128 MB".into()));
    }
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            let advice =
                "this is a workbook, a document or an archive: save the map as CSV or text";
            return Err(Error::Invalid(advice.into()));
        }
        [0xff, 0xfe, rest @ ..] | rest @ [1..=0xff, 0, ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=0xff, ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => collect(rest.len(), &mut rest.iter().map(|&byte| windows_1252(byte)))?,
        },
    };
    if text.contains('\0') {
        return Err(Error::Invalid("this is not a text file: save it as UTF-8 text".into()));
    }
    // Excel for the Mac ends lines with a CR alone.
    if text.contains('\r') && text.split('\r').skip(1).any(|rest| !rest.starts_with('\n')) {
        let mut letters = text.chars().peekable();
        let mut unified = std::iter::from_fn(|| match letters.next()? {
            '\r' => {
                // Python's csv module on Windows writes CR CR LF.
                let mut ahead = letters.clone();
                ahead.next_if_eq(&'\r');
                if ahead.next() == Some('\n') {
                    letters = ahead;
                }
                Some('\n')
            }
            letter => Some(letter),
        });
        return collect(text.len(), &mut unified);
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    let mut letters = char::decode_utf16(units).map(|letter| letter.unwrap_or('\u{fffd}'));
    collect(bytes.len() / 2, &mut letters)
}

/// Latin-1, but for the punctuation that word processors put in.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x91 | 0x92 => '\'',
        0x93 | 0x94 => '"',
        0x96 | 0x97 => '–',
        // In a map this is the block of the DOS code page rather than a capital Û.
        0xdb => '█',
        _ => byte.into(),
    }
}

fn collect(least: usize, letters: &mut dyn Iterator<Item = char>) -> Result<Cow<'static, str>> {
    let mut text = String::new();
    text.try_reserve_exact(least)?;
    for letter in letters {
        text.try_reserve(letter.len_utf8())?;
        text.push(letter);
    }
    Ok(text.into())
}
