//! A text file's bytes as text, however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Bytes, Error, Result};

/// The text of a file of at most `most` bytes. `what` names its kind: "a board file".
pub(crate) fn read(path: &Path, most: u64, what: &str) -> Result<String> {
    text(bytes(path, most, what)?).map_err(|error| super::located(path.display(), error))
}

/// The bytes of such a file.
pub(crate) fn bytes(path: &Path, most: u64, what: &str) -> Result<Vec<u8>> {
    let unreadable = |source| Error::Read { path: path.into(), source };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    // A pipe tells no length, and is cut short instead.
    if length <= most {
        file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    check_size(length.max(bytes.len() as u64), most, what)
        .map_err(|error| super::located(path.display(), error))?;
    Ok(bytes)
}

pub(super) fn check_size(bytes: u64, most: u64, what: &str) -> Result<()> {
    match bytes > most {
        true => Err(Error::Limit(format!("{what} has at most {}", Bytes(most)))),
        false => Ok(()),
    }
}

/// UTF-8, or the UTF-16 that Windows writes, without the byte-order mark.
pub(crate) fn text(bytes: Vec<u8>) -> Result<String> {
    let not_text = || Error::Input("this is not UTF-8 text; save it as UTF-8".into());
    let mut text = match utf16(&bytes) {
        Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => return Err(not_text()),
        Some(text) => text,
        None => String::from_utf8(bytes).map_err(|error| {
            on_line(&error.as_bytes()[..error.utf8_error().valid_up_to()], not_text())
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

/// The text, if the bytes start with UTF-16's byte-order mark. What is malformed is replaced.
pub(crate) fn utf16(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let (pairs, odd) = bytes.as_chunks();
    let chars = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let chars = chars.chain(odd.iter().map(|_| None));
    Some(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// The lines, whether they end in LF, CR LF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The same error, with the number of the line that `before` ends on.
pub(super) fn on_line(before: &[u8], error: Error) -> Error {
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    super::located(format_args!("line {line}"), error)
}
