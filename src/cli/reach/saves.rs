//! `--save` and `--save-distance`: opened before the work, and named only when both are whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hyperreach::formats::npy;
use hyperreach::output::PendingFile;
use hyperreach::{Error, Reach, Result, Run, Shape};

use crate::cli::interrupt;

/// Room for an array's header.
const HEADER_BYTES: u64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct SaveArgs {
    /// Write the last row's cells, as an array of bool
    #[arg(long, value_name = "FILE.npy")]
    save: Option<PathBuf>,
    /// Write each cell's distance, as an array of signed integers: -1 where never reached
    #[arg(long, value_name = "FILE.npy")]
    save_distance: Option<PathBuf>,
}

pub struct Saves {
    cells: Option<PendingFile>,
    distances: Option<PendingFile>,
}

impl SaveArgs {
    /// Refuses a file that would replace an input or another output, or that the disk cannot hold.
    pub fn open(&self, shape: &Shape, inputs: &[&Path]) -> Result<Saves> {
        let mut taken: Vec<_> = inputs.iter().map(|path| (resolve(path), "an input")).collect();
        taken.push((resolve(Path::new("/dev/stdout")), "standard output"));
        let mut folders = Vec::new();
        let mut open = |path: &Option<PathBuf>, flag| -> Result<_> {
            let Some(path) = path else { return Ok(None) };
            let place = resolve(path);
            let rival =
                taken.iter().find(|(other, _)| *other == place && place != Path::new("/dev/null"));
            if let Some((_, rival)) = rival {
                let path = path.display();
                return Err(Error::Input(format!(
                    "{flag} {path} would overwrite {rival}; choose another name"
                )));
            }
            let file = PendingFile::create(path)?;
            // Each array takes at least a byte for each cell.
            let folder = place.parent().map(Path::to_owned);
            let arrays = 1 + u64::from(folders.contains(&folder));
            file.reserve(arrays * (shape.cells() + HEADER_BYTES))?;
            folders.push(folder);
            taken.push((place, "the file of --save"));
            Ok(Some(file))
        };
        Ok(Saves {
            cells: open(&self.save, "--save")?,
            distances: open(&self.save_distance, "--save-distance")?,
        })
    }
}

impl Saves {
    pub fn is_empty(&self) -> bool {
        self.cells.is_none() && self.distances.is_none()
    }

    /// Has the job keep what is to be saved.
    pub fn prepare(&self, mut reach: Reach) -> Reach {
        if self.cells.is_some() {
            reach = reach.keep_cells();
        }
        if self.distances.is_some() {
            reach = reach.keep_distances();
        }
        reach
    }

    pub fn write(mut self, run: &mut Run) -> Result<()> {
        if let Some(file) = &mut self.cells {
            let cells = run.cells()?;
            fill(file, |out| npy::write_cells(&cells, out))?;
        }
        if let Some(file) = &mut self.distances {
            let distances = run.distances()?;
            fill(file, |out| npy::write_distances(&distances, out))?;
        }
        self.cells.into_iter().chain(self.distances).try_for_each(PendingFile::commit)
    }
}

fn fill(file: &mut PendingFile, write: impl FnOnce(Interruptible) -> io::Result<()>) -> Result<()> {
    write(Interruptible(file)).map_err(|cause| match interrupt::cancel().is_cancelled() {
        true => Error::Cancelled,
        false => file.error(cause),
    })
}

/// An array may run to gigabytes, so Ctrl-C has to reach the writing of it too.
struct Interruptible<'a>(&'a mut PendingFile);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match interrupt::cancel().is_cancelled() {
            true => Err(io::Error::other(Error::Cancelled)),
            false => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// One spelling for all the paths that lead to a file, whether or not it exists yet.
fn resolve(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let in_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(in_folder).unwrap_or(path)
}
