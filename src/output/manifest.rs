//! `manifest.json`: what a run was, and which files in its folder are its own.
//!
//! A file counts as ours only while its size and checksum match, so an edited one is kept.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::place::unwritable;
use crate::{Error, Result};

pub(super) const NAME: &str = "manifest.json";
const GENERATOR: &str = env!("CARGO_PKG_NAME");

/// A run's files by name.
pub(super) type Owned = BTreeMap<String, Entry>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    name: String,
    bytes: u64,
    /// 64-bit FNV-1a, in hexadecimal.
    checksum: String,
}

impl Entry {
    pub fn of(name: &str, file: &Path) -> io::Result<Self> {
        let mut reader = BufReader::with_capacity(1 << 16, File::open(file)?);
        let (mut bytes, mut hash) = (0, 0xcbf2_9ce4_8422_2325_u64);
        while let block @ [_, ..] = reader.fill_buf()? {
            hash = block
                .iter()
                .fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
            let length = block.len();
            bytes += length as u64;
            reader.consume(length);
        }
        Ok(Self { name: name.to_owned(), bytes, checksum: format!("{hash:016x}") })
    }

    /// Whether the folder holds this very file, reached through no link and no `..`.
    fn is_in(&self, folder: &Path) -> bool {
        let mut path = folder.to_owned();
        let inside = Path::new(&self.name).components().all(|part| {
            path.push(part);
            matches!(part, Component::Normal(_)) && !path.is_symlink()
        });
        inside
            && fs::metadata(&path).is_ok_and(|found| found.is_file() && found.len() == self.bytes)
            && Self::of(&self.name, &path).is_ok_and(|found| found == *self)
    }
}

pub(super) fn text(
    kind: &str,
    about: &impl Serialize,
    files: &[Entry],
    replaced: Vec<&Entry>,
) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Manifest<'a, About> {
        generator: &'a str,
        version: &'a str,
        kind: &'a str,
        #[serde(flatten)]
        about: About,
        files: &'a [Entry],
        #[serde(skip_serializing_if = "Vec::is_empty")]
        replaced: Vec<&'a Entry>,
    }
    let version = env!("CARGO_PKG_VERSION");
    let manifest = Manifest { generator: GENERATOR, version, kind, about, files, replaced };
    let mut text = serde_json::to_vec_pretty(&manifest)?;
    text.push(b'\n');
    Ok(text)
}

/// The files in `folder` that an earlier run of this kind wrote, and that are unchanged.
pub(super) fn read(folder: &Path, kind: &str) -> Result<Owned> {
    #[derive(Deserialize)]
    struct Earlier {
        generator: String,
        kind: String,
        files: Vec<Entry>,
        #[serde(default)]
        replaced: Vec<Entry>,
    }
    let path = folder.join(NAME);
    let file = match fs::symlink_metadata(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        Ok(found) if !found.is_file() => return Err(foreign(&path)),
        _ => File::open(&path).map_err(|cause| unwritable(&path, cause))?,
    };
    let earlier = serde_json::from_reader::<_, Earlier>(BufReader::new(file)).ok();
    let earlier =
        earlier.filter(|earlier| earlier.generator == GENERATOR).ok_or_else(|| foreign(&path))?;
    if earlier.kind != kind {
        return Err(Error::Input(format!(
            "{} holds an earlier {}, which this {kind} would replace; choose another folder",
            folder.display(),
            earlier.kind.escape_debug()
        )));
    }
    let entries =
        earlier.files.into_iter().chain(earlier.replaced).filter(|entry| entry.is_in(folder));
    Ok(entries.map(|entry| (entry.name.clone(), entry)).collect())
}

pub(super) fn foreign(path: &Path) -> Error {
    Error::Input(format!(
        "{} is in the way: hyperreach did not write it, or it was changed since; move it or choose another folder",
        path.display()
    ))
}
