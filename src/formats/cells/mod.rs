//! A set of cells from a file of any kind: an array, a picture or a text maze.

mod maze;
#[cfg(feature = "pictures")]
mod picture;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::npy::{self, Fault};
use crate::backend::Engine;
use crate::control::Budget;
use crate::error::{Error, Result};
use crate::grid::text::Thousands;
use crate::grid::{CellSet, Shape};

/// The most entries that a mask's file can have.
const MAX_MASK_ENTRIES: u64 = 1 << 32;

/// What a file's cells are wanted for.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    /// Cells of this board, or of whatever board the file gives.
    Cells(Option<&'a Shape>),
    Mask,
}

impl<'a> Wanted<'a> {
    fn board(self) -> Option<&'a Shape> {
        match self {
            Self::Cells(board) => board,
            Self::Mask => None,
        }
    }

    /// An empty set for a file that has this shape, if it is one that is wanted. `kind` names the
    /// file's kind.
    pub fn set(self, shape: &Shape, kind: &str, budget: &Budget) -> Result<CellSet> {
        self.check(shape, kind)?;
        match self {
            Self::Cells(_) => CellSet::leased(shape, budget, "arrays"),
            Self::Mask => {
                // A piece keeps a copy.
                budget.check("a mask", 2 * shape.cells().div_ceil(8))?;
                CellSet::leased(shape, budget, "a mask")
            }
        }
    }

    pub fn check(self, shape: &Shape, kind: &str) -> Result<()> {
        match self {
            Self::Cells(Some(board)) if board != shape => {
                let reversed = kind == "array" && shape.sides().iter().rev().eq(board.sides());
                let hint =
                    if reversed { "; a[x0, x1, …] is cell x0,x1,…, so save a.T" } else { "" };
                Err(Error::Input(format!(
                    "the {kind}'s shape is {shape}, and the board's is {board}{hint}"
                )))
            }
            Self::Mask if shape.cells() > MAX_MASK_ENTRIES => Err(Error::Limit(format!(
                "a mask of shape {shape} has {} entries, and the limit is {}",
                Thousands(shape.cells()),
                Thousands(MAX_MASK_ENTRIES)
            ))),
            _ => Ok(()),
        }
    }
}

/// Reads the cells that a file marks, within the engine's memory. They must have the `board`'s
/// shape, if one is given. The file's first bytes tell its kind:
///
/// | kind | marked cells |
/// |---|---|
/// | [`.npy`](super::npy) | non-zero entries |
/// | PNG, with the feature `pictures` | dark pixels, top rank first |
/// | text | `#`, top rank first, with a block of rows for each level |
///
/// ```
/// use hyperreach::{Engine, formats};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("maze.txt");
/// std::fs::write(&path, "..#\n#..\n\n...\n.#.\n")?;
/// let walls = formats::read_cells(&path, None, &Engine::default())?;
/// assert_eq!((walls.shape().sides(), walls.count()), (&[3, 2, 2][..], 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_cells(
    path: impl AsRef<Path>,
    board: Option<&Shape>,
    engine: &Engine,
) -> Result<CellSet> {
    if let Some(board) = board.filter(|board| board.is_unbounded()) {
        return Err(Error::Input(format!("{board} has no edge, so a file cannot give its cells")));
    }
    let path = path.as_ref();
    read(path, Wanted::Cells(board), engine.budget()).map_err(|fault| fault.in_file(path))
}

/// As [`read_cells`], for [`Piece::from_mask`](crate::Piece::from_mask): any shape with up to 2^32
/// entries.
pub fn read_mask(path: impl AsRef<Path>, engine: &Engine) -> Result<CellSet> {
    let path = path.as_ref();
    read(path, Wanted::Mask, engine.budget()).map_err(|fault| fault.in_file(path))
}

fn read(path: &Path, wanted: Wanted, budget: &Budget) -> Result<CellSet, Fault> {
    let mut file = BufReader::new(File::open(path)?);
    let is_named = |ending: &str| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(ending));
    // A pipe may have only one byte ready, and no text starts with either of these.
    match file.fill_buf()? {
        [0x93, ..] | [b'P', b'K', ..] | [] => npy::read(file, wanted, budget),
        #[cfg(feature = "pictures")]
        [0x89, ..] => picture::read(file, wanted, budget),
        #[cfg(not(feature = "pictures"))]
        [0x89, ..] => Err(Fault::input("reading a PNG needs the crate's feature `pictures`")),
        [0xff, 0xd8, ..] | [b'G', b'I', b'F', ..] | [b'B', b'M', ..] | [b'R', b'I', b'F', ..] => {
            Err(Fault::input("this picture is not a PNG; save it as one"))
        }
        _ if is_named("npy") => npy::read(file, wanted, budget),
        _ => maze::read(file, wanted, budget),
    }
}
