//! A PGN file's bytes as text. The standard says Latin-1, and most programs now write UTF-8.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::Bytes;
use crate::{Error, Result};

const MAX_BYTES: u64 = 256 << 20;

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |source| Error::Read { path: path.into(), source };
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    // A pipe tells no length, and is cut short instead.
    let length = file.metadata().map_err(unreadable)?.len();
    if length > MAX_BYTES
        || file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_BYTES
    {
        return Err(Error::Limit(format!("a PGN file has at most {}", Bytes(MAX_BYTES))));
    }
    Ok(bytes)
}

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let wide = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let text: String = match bytes {
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
        // Byte by byte, since collections are joined from files of both kinds.
        _ => (bytes.utf8_chunks())
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(latin)))
            .collect(),
    };
    if text.contains('\0') {
        return Err(Error::Input("this is not PGN text in UTF-8, UTF-16 or Latin-1".into()));
    }
    Ok(text)
}

/// Latin-1, with the punctuation that Windows puts among its control codes.
fn latin(&byte: &u8) -> char {
    match byte {
        0x85 => '…',
        0x86 => '†',
        0x87 => '‡',
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        _ => byte.into(),
    }
}
