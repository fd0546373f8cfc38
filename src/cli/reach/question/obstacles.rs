//! The options that put obstacles on a board, and the reading of files of cells.

use std::path::{Path, PathBuf};

use hyperreach::{Board, CellSet, Engine, Error, Result, Shape, formats};

#[derive(clap::Args)]
pub struct ObstacleArgs {
    /// Cells that cannot be entered: c2,b3 or 2,2,3 or a1-d4, or a file (.npy, PNG, text maze)
    #[arg(long, help_heading = "Board", value_name = "CELLS|FILE", allow_hyphen_values = true)]
    pub blocked: Vec<PathBuf>,
    /// Cells that can be entered, and that end a ride; given as for --blocked
    #[arg(long, help_heading = "Board", value_name = "CELLS|FILE", allow_hyphen_values = true)]
    pub enemies: Vec<PathBuf>,
    /// Axes whose two ends are joined, such as 0,1
    #[arg(long, help_heading = "Board", value_name = "AXES", value_delimiter = ',')]
    #[arg(value_parser = super::parse_axis)]
    pub wrap: Vec<usize>,
}

/// The text, unless it names a file or seems meant to.
fn typed_cells(given: &Path) -> Option<&str> {
    let has_ending = given.extension().and_then(|ending| ending.to_str());
    let has_ending =
        has_ending.is_some_and(|e| !e.is_empty() && e.chars().all(char::is_alphabetic));
    given.to_str().filter(|_| !given.exists() && !has_ending && given.components().count() <= 1)
}

impl ObstacleArgs {
    /// Those that are files, in the order that they are read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let given = self.blocked.iter().chain(&self.enemies).map(PathBuf::as_path);
        given.filter(|given| typed_cells(given).is_none())
    }

    /// Typed cells come first, so that a slip is found before a long read.
    pub fn add_to(&self, board: Board, files: &mut CellFiles) -> Result<Board> {
        let mut board = board.with_wrap(&self.wrap)?;
        type Typed = fn(Board, &str) -> Result<Board>;
        type Read = fn(Board, CellSet) -> Result<Board>;
        let kinds: [(_, _, Typed, Read); 2] = [
            ("--blocked", &self.blocked, Board::with_blocked_cells, Board::with_blocked),
            ("--enemies", &self.enemies, Board::with_enemy_cells, Board::with_enemies),
        ];
        for (flag, given, add, _) in kinds {
            for typed in given.iter().filter_map(|given| typed_cells(given)) {
                board = add(board, typed).map_err(|error| match error {
                    Error::Input(why) if !typed.contains(char::is_numeric) => {
                        Error::Input(format!("{flag} names no file, and {why}"))
                    }
                    Error::Input(why) => Error::Input(format!("{flag}: {why}")),
                    other => other,
                })?;
            }
        }
        for (_, given, _, add) in kinds {
            for path in given.iter().filter(|given| typed_cells(given).is_none()) {
                let cells = files.read(path, board.shape())?;
                board = add(board, cells)?;
            }
        }
        Ok(board)
    }
}

/// Reads each file once, since it may be a pipe.
pub struct CellFiles<'a> {
    engine: &'a Engine,
    /// Files that need no reading: one that was read early for its shape, and arrays in memory.
    ready: Vec<(PathBuf, CellSet)>,
}

impl<'a> CellFiles<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Self::with_arrays(engine, Vec::new())
    }

    /// Each of these sets stands in for the file of its path, once.
    pub fn with_arrays(engine: &'a Engine, ready: Vec<(PathBuf, CellSet)>) -> Self {
        Self { engine, ready }
    }

    fn take(&mut self, path: &Path) -> Option<CellSet> {
        let index = self.ready.iter().position(|(ready, _)| ready == path)?;
        Some(self.ready.remove(index).1)
    }

    pub fn shape_of(&mut self, path: &Path) -> Result<Shape> {
        let cells =
            self.take(path).map_or_else(|| formats::read_cells(path, None, self.engine), Ok)?;
        let shape = cells.shape().clone();
        self.ready.push((path.into(), cells));
        Ok(shape)
    }

    /// The shape of an array in memory is checked where the set is used.
    pub fn read(&mut self, path: &Path, shape: &Shape) -> Result<CellSet> {
        self.take(path).map_or_else(|| formats::read_cells(path, Some(shape), self.engine), Ok)
    }

    pub fn mask(&mut self, path: &Path) -> Result<CellSet> {
        self.take(path).map_or_else(|| formats::read_mask(path, self.engine), Ok)
    }
}
