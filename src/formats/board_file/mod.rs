//! Board files: TOML with `format = 1`. Every error names its line.

mod build;
mod map;
mod region;
mod schema;

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::board::Board;
use crate::error::{Bytes, Error, Result};

/// The largest board file.
const MAX_BYTES: u64 = 4 << 20;

/// An error, and the byte of the file that it is about.
struct Fault {
    at: usize,
    error: Error,
}

impl Fault {
    fn input(place: Range<usize>, why: impl Into<String>) -> Self {
        Self { at: place.start, error: Error::Input(why.into()) }
    }
}

/// Gives an error its place in the file.
trait At<T> {
    fn at(self, place: Range<usize>) -> Result<T, Fault>;
}

impl<T> At<T> for Result<T> {
    fn at(self, place: Range<usize>) -> Result<T, Fault> {
        self.map_err(|error| Fault { at: place.start, error })
    }
}

/// Reads a board file.
pub fn read_board(path: impl AsRef<Path>) -> Result<Board> {
    let path = path.as_ref();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|source| Error::Read { path: path.into(), source })?;
    check_size(bytes.len())
        .and_then(|()| decode(bytes))
        .and_then(|text| parse_board(&text))
        .map_err(|error| super::located(path.display(), error))
}

/// Reads the text of a board file.
///
/// ```
/// let board = hyperreach::formats::parse_board(
///     r#"
///     format = 1
///     shape = "5x3x4"
///     map = '''
///         . . # . .
///         . . . . .
///         . . # . .
///     '''
///     pieces.guard = "WD"
///     "#,
/// )?;
/// let guard = board.piece("guard")?;
/// # Ok::<(), hyperreach::Error>(())
/// ```
pub fn parse_board(text: &str) -> Result<Board> {
    check_size(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    // Old Macs end lines with a lone CR, which TOML forbids.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    schema::parse(&text)
        .and_then(|file| build::board(&file, &text))
        .map_err(|fault| on_line(&text.as_bytes()[..fault.at.min(text.len())], fault.error))
}

fn on_line(before: &[u8], error: Error) -> Error {
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    super::located(format_args!("line {line}"), error)
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 > MAX_BYTES {
        return Err(Error::Limit(format!(
            "a board file has at most {}; give more cells as an .npy array",
            Bytes(MAX_BYTES)
        )));
    }
    Ok(())
}

/// UTF-8, or the UTF-16 with a byte-order mark that Windows writes.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let not_text = || Error::Input("this is not UTF-8 text; save the board file as UTF-8".into());
    let unit = match bytes.as_slice() {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            return Err(Error::Input(
                "this is an .npy array, not a board file; \
                 give the board's shape, and the array with --blocked"
                    .into(),
            ));
        }
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                on_line(&error.as_bytes()[..error.utf8_error().valid_up_to()], not_text())
            });
        }
    };
    let (pairs, []) = bytes.as_chunks() else {
        return Err(not_text());
    };
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    chars.collect::<Result<_, _>>().map_err(|_| not_text())
}
