//! A PGN file's bytes as text. The standard says Latin-1, and most programs now write UTF-8.

use std::path::Path;

use crate::formats::decode;
use crate::{Error, Result};

const MAX_BYTES: u64 = 256 << 20;

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    decode::bytes(path, MAX_BYTES, "a PGN file")
}

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    // Byte by byte, since collections are joined from files of both kinds.
    let text = decode::utf16(bytes).unwrap_or_else(|| {
        (bytes.utf8_chunks())
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(latin)))
            .collect()
    });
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
