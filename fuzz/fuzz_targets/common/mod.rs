//! What several targets share.

use std::io::Write;

use hyperreach::{BackendKind, Board, Cell, Engine, Piece, Reach, Result};
use tempfile::NamedTempFile;

/// A file of these bytes, which is removed when it is dropped.
pub fn saved(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// The number of cells one move away, if the board is small enough to find it quickly.
pub fn play(board: &Board, piece: Piece, from: Cell) -> Result<Option<u64>> {
    if board.shape().cells() > 4096 {
        return Ok(None);
    }
    let engine = Engine::default().backend(BackendKind::Reference).max_memory(1 << 30);
    let rows = Reach::new(board.clone(), piece).from(from).moves(1).engine(engine).rows()?;
    Ok(Some(rows[1].reached))
}
