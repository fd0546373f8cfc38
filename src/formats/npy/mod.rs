//! NumPy's `.npy` arrays as sets of cells: `a[x0, x1, …]` is cell `x0,x1,…`; non-zero is set.
//!
//! Arrays are streamed, so the memory used is that of their bits, twice over for C order.
//!
//! ```
//! use hyperreach::formats::npy;
//! use hyperreach::{Cell, CellSet};
//!
//! let mut cells = CellSet::empty(&"9x8x5".parse()?)?;
//! cells.insert(&Cell::new([8, 0, 2]))?;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("cells.npy");
//! npy::write_cells(&cells, std::fs::File::create(&path)?)?;
//! assert_eq!(npy::read_cells(&path, cells.shape())?, cells);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dtype;
mod header;
mod transpose;
mod write;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use crate::backend::Engine;
use crate::error::{Error, Result};
use crate::grid::text::Thousands;
use crate::grid::{CellSet, Shape};
use header::Header;
pub use write::{write_cells, write_distances};

/// The most entries that a mask's file can have.
const MAX_MASK_ENTRIES: u64 = 1 << 32;

/// Entries are read and written in chunks of this many words of a set.
const CHUNK_WORDS: usize = 1024;

/// Why an array was not read; the file's name is added later.
enum Fault {
    Io(io::Error),
    Refused(Error),
}

impl Fault {
    fn input(why: impl Into<String>) -> Self {
        Self::Refused(Error::Input(why.into()))
    }

    fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Io(source) => Error::Read { path: path.into(), source },
            Self::Refused(error) => super::located(path.display(), error),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Reads an array that has the board's shape, of any bool, integer or float dtype up to 64 bits.
pub fn read_cells(path: impl AsRef<Path>, board: &Shape) -> Result<CellSet> {
    let fits = |shape: &Shape| {
        if shape == board {
            return Ok(());
        }
        let reversed = shape.sides().iter().rev().eq(board.sides());
        let hint = if reversed { "; a[x0, x1, …] is cell x0,x1,…, so save a.T" } else { "" };
        Err(Error::Input(format!("the array's shape is {shape}, and the board's is {board}{hint}")))
    };
    read(path.as_ref(), fits).map_err(|fault| fault.in_file(path.as_ref()))
}

/// Reads an array of any shape with up to 2^32 entries, for
/// [`Piece::from_mask`](crate::Piece::from_mask).
pub fn read_mask(path: impl AsRef<Path>) -> Result<CellSet> {
    let fits = |shape: &Shape| match shape.cells() {
        ..=MAX_MASK_ENTRIES => Ok(()),
        entries => Err(Error::Limit(format!(
            "a mask of shape {shape} has {} entries, and the limit is {}",
            Thousands(entries),
            Thousands(MAX_MASK_ENTRIES)
        ))),
    };
    read(path.as_ref(), fits).map_err(|fault| fault.in_file(path.as_ref()))
}

fn read(path: &Path, fits: impl Fn(&Shape) -> Result<()>) -> Result<CellSet, Fault> {
    let mut file = File::open(path)?;
    let header = Header::read(&mut file)?;
    fits(&header.shape)?;
    // A pipe has no length; there the data itself will tell.
    let metadata = file.metadata()?;
    if metadata.is_file() {
        header.check_data(metadata.len().saturating_sub(file.stream_position()?))?;
    }
    let planes = if header.fortran_order { 1 } else { 2 };
    Engine::default().budget().check("arrays", planes * header.shape.cells().div_ceil(8))?;
    let as_stored = read_data(&header, &mut file)?;
    Ok(match header.fortran_order {
        true => as_stored,
        false => transpose::from_c_order(as_stored)?,
    })
}

/// A bit for each entry, in the file's own order.
fn read_data(header: &Header, file: &mut File) -> Result<CellSet, Fault> {
    let mut set = CellSet::empty(&header.shape)?;
    let word_bytes = 64 * header.dtype.size();
    let mut bytes = Vec::with_capacity(CHUNK_WORDS * word_bytes);
    let mut total = 0;
    for words in set.words_mut().chunks_mut(CHUNK_WORDS) {
        let wanted = words.len() * word_bytes;
        bytes.clear();
        total += file.take(wanted as u64).read_to_end(&mut bytes)? as u64;
        let ended = bytes.len() < wanted;
        bytes.resize(wanted, 0);
        header.dtype.pack(&bytes, words);
        if ended {
            break;
        }
    }
    header.check_data(total + file.read(&mut [0])? as u64)?;
    Ok(set)
}
