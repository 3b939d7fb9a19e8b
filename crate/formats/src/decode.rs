//! From the bytes of a file to its text. Whatever takes a file in does this once, and every reader
//! takes text.

use gridstep_core::error::{Error, Result};
use gridstep_core::memory::check_room;
use std::borrow::Cow;
use yore::code_pages::CP1252;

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
            Err(_) => windows_1252(rest)?,
        },
    };
    if text.split('\r').skip(1).all(|rest| rest.starts_with('\n')) {
        return Ok(text);
    }
    check_room(3 * text.len())?;
    // Python's csv module on Windows writes CR CR LF, and Excel for the Mac a CR alone.
    Ok(text.replace("\r\r\n", "\r\n").replace("\r\n", "\n").replace('\r', "\n").into())
}

/// Any bytes decode to something, but a picture or a program gives itself away by its zeros.
pub fn refuse_binary(text: &str) -> Result<()> {
    match text.contains('\0') {
        true => Err(Error::Invalid("this is not a text file: save it as UTF-8 text".into())),
        false => Ok(()),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>> {
    check_room(3 * bytes.len())?;
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    Ok(String::from_utf16_lossy(&units).into())
}

/// With plain quotes and one kind of dash, where a word processor has put in its own.
fn windows_1252(bytes: &[u8]) -> Result<Cow<'static, str>> {
    check_room(6 * bytes.len())?;
    let plain = |letter| match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '—' => '–',
        // In a map, 0xDB is the block of the DOS code page.
        'Û' => '█',
        _ => letter,
    };
    Ok(CP1252.decode(bytes).chars().map(plain).collect())
}
