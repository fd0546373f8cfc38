//! A folder of results that replaces the earlier run's all at once, and touches nothing else.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use tempfile::TempPath;

use super::manifest::{self, Entry, Owned};
use super::place::{failed, unwritable};
use super::room::Room;
use crate::{Error, Result};

/// Holds the files until they are committed. What a killed run left there, the next one clears.
const STAGE: &str = ".hyperreach-pending";
const LOCK: &str = "lock";
/// What a file system spends on the smallest file.
const BLOCK_BYTES: u64 = 4096;

/// Files are named with `/` between folders. Threads may add them side by side.
#[derive(Debug)]
pub(crate) struct PendingFolder {
    path: PathBuf,
    kind: &'static str,
    /// The files of the earlier run that are still as it wrote them.
    earlier: Owned,
    staged: Mutex<BTreeMap<String, Draft>>,
    room: Room,
    stage: Stage,
}

/// A file that has no name in the folder yet. Dropped, it is deleted.
pub(crate) type Draft = TempPath;

impl PendingFolder {
    /// Opens or makes the folder. `kind` says what it holds, such as "study".
    pub fn create(path: &Path, kind: &'static str) -> Result<Self> {
        if path == "-" {
            return Err(Error::Input(
                "a folder cannot go to standard output; write ./- if you mean that name".into(),
            ));
        }
        let stage = Stage::open(path).map_err(|cause| unwritable(path, cause))?;
        super::draft::clear_abandoned(path);
        Ok(Self {
            path: path.to_owned(),
            kind,
            earlier: manifest::read(path, kind)?,
            staged: Mutex::default(),
            room: Room::in_folder(&stage.path),
            stage,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a name at the top of the folder is kept for the folder's own use.
    pub fn keeps(name: &str) -> bool {
        [STAGE, manifest::NAME].contains(&name)
    }

    /// Checks that `name` is free, or holds a file of the earlier run.
    pub fn claim(&self, name: &str) -> Result<()> {
        self.check_free(name, &self.earlier)
    }

    fn check_free(&self, name: &str, earlier: &Owned) -> Result<()> {
        let mut path = self.path.clone();
        let mut parts = name.split('/').peekable();
        while let Some(part) = parts.next() {
            path.push(part);
            match fs::symlink_metadata(&path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
                Err(cause) => return Err(unwritable(&path, cause)),
                Ok(found) if found.is_dir() && parts.peek().is_some() => {}
                Ok(found) if found.is_file() && earlier.contains_key(name) => {}
                Ok(_) => return Err(manifest::foreign(&path)),
            }
        }
        Ok(())
    }

    /// Claims every name at the top of the folder that the run may turn out to need.
    pub fn claim_all(&self, may_need: impl Fn(&str) -> bool) -> Result<()> {
        let entries = fs::read_dir(&self.path).map_err(|cause| unwritable(&self.path, cause))?;
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| may_need(name)).try_for_each(|name| self.claim(&name))
    }

    /// Checks that the disk has room for `files` more, of `bytes` in all.
    pub fn reserve(&self, files: u64, bytes: u64) -> Result<()> {
        self.room.reserve(&self.path, files.saturating_mul(BLOCK_BYTES).saturating_add(bytes))
    }

    pub fn add(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.add_with(name, |out| out.write_all(contents.as_ref()))
    }

    pub fn add_with(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let (file, draft) = self.draft()?;
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush()).map_err(|cause| self.error(cause))?;
        self.name(draft, name)
    }

    /// An empty file, to be [named](Self::name) later or dropped.
    pub fn draft(&self) -> Result<(File, Draft)> {
        let made =
            tempfile::Builder::new().make_in(&self.stage.path, |name| File::create_new(name));
        Ok(made.map_err(|cause| self.error(cause))?.into_parts())
    }

    pub fn name(&self, draft: Draft, name: &str) -> Result<()> {
        self.claim(name)?;
        self.staged().insert(name.to_owned(), draft);
        Ok(())
    }

    /// Takes back the files whose names begin so.
    pub fn withdraw(&self, prefix: &str) {
        self.staged().retain(|name, _| !name.starts_with(prefix));
    }

    fn staged(&self) -> MutexGuard<'_, BTreeMap<String, Draft>> {
        self.staged.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn error(&self, cause: io::Error) -> Error {
        failed(&self.path, cause)
    }

    /// Moves the files in and deletes the earlier run's. `about` is a struct or a map, whose
    /// fields go into `manifest.json`. Returns the number of files, the manifest included.
    pub fn commit(&self, about: &impl Serialize) -> Result<usize> {
        let staged = std::mem::take(&mut *self.staged());
        // A long run leaves time for somebody to edit or add a file.
        let earlier = manifest::read(&self.path, self.kind)?;
        staged.keys().try_for_each(|name| self.check_free(name, &earlier))?;
        self.replace(&earlier, staged, about).map_err(|cause| self.error(cause))
    }

    fn replace(
        &self,
        earlier: &Owned,
        staged: BTreeMap<String, Draft>,
        about: &impl Serialize,
    ) -> io::Result<usize> {
        let entries = staged.iter().map(|(name, draft)| Entry::of(name, draft));
        let files = entries.collect::<io::Result<Vec<_>>>()?;
        // All that needs disk space comes first. The interim manifest owns both runs' files, so
        // that the next run can still tidy up if this one is killed between the renames.
        let manifest = |replaced: Vec<&Entry>| {
            let (mut file, draft) = self.draft().map_err(io::Error::other)?;
            file.write_all(&manifest::text(self.kind, about, &files, replaced)?)?;
            file.sync_all().map(|()| draft)
        };
        let (interim, last) = (manifest(earlier.values().collect())?, manifest(Vec::new())?);
        for name in staged.keys() {
            fs::create_dir_all(self.path.join(name).parent().unwrap_or(&self.path))?;
        }

        interim.persist(self.path.join(manifest::NAME))?;
        let stale: Vec<_> = earlier.keys().filter(|name| !staged.contains_key(*name)).collect();
        for (name, draft) in staged {
            draft.persist(self.path.join(name))?;
        }
        for name in stale {
            fs::remove_file(self.path.join(name))?;
            let folders =
                Path::new(name).ancestors().skip(1).filter(|folder| *folder != Path::new(""));
            remove_while_empty(folders.map(|folder| self.path.join(folder)));
        }
        last.persist(self.path.join(manifest::NAME))?;
        Ok(files.len() + 1)
    }
}

/// The hidden folder of drafts, locked against a second run.
#[derive(Debug)]
struct Stage {
    path: PathBuf,
    /// Folders that were made for this run, deepest first; removed again if they stay empty.
    made: Vec<PathBuf>,
    lock: Option<File>,
}

impl Stage {
    fn open(folder: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(folder)?;
        if folder.exists() && !folder.is_dir() {
            return Err(io::Error::other("it is a file, not a folder"));
        }
        let path = folder.join(STAGE);
        if path.is_symlink() {
            return Err(io::Error::other(format!("{STAGE} in it is a link")));
        }
        let made =
            folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let mut stage = Self { path, made, lock: None };
        fs::create_dir_all(&stage.path)?;
        let lock = File::options().append(true).create(true).open(stage.path.join(LOCK))?;
        // A file system without locks is used all the same.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::Error::other("another run is writing to it"));
        }
        stage.lock = Some(lock);
        for entry in fs::read_dir(&stage.path)?.flatten().filter(|entry| entry.file_name() != LOCK)
        {
            fs::remove_file(entry.path())?;
        }
        Ok(stage)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = fs::remove_dir_all(&self.path);
        }
        remove_while_empty(self.made.drain(..));
    }
}

fn remove_while_empty(mut folders: impl Iterator<Item = PathBuf>) {
    let _ = folders.try_for_each(fs::remove_dir);
}
