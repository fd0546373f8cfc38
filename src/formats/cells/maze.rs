//! A text maze: a row of signs for each rank, top rank first, and a block of rows for each level.
//!
//! ```text
//! # . # #      1,0,1,1      +-+ +
//! . . . #      0,0,0,1      |   |
//! ```

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Read};

use itertools::{Either, Itertools};

use super::{Fault, Wanted};
use crate::control::Budget;
use crate::error::{Error, Result};
use crate::formats::decode;
use crate::grid::text::{self, Quoted};
use crate::grid::{CellSet, Shape};

const MAX_BYTES: u64 = 256 << 20;
const MARKED: &str = "#1xX*@█+-|";
/// With the letters that mazes have for a start and an end.
const CLEAR: &str = ".0· SEG";
/// Where one of these appears, a space is no cell: it parts the signs, as the `GAPS` do.
const SPELT_OUT: [char; 6] = ['.', '·', '0', '1', ',', ';'];
/// Stands for an entry that is neither a number nor one sign.
const NO_SIGN: char = '\0';
const GAPS: &str = ",;";

pub(super) fn read(
    file: BufReader<File>,
    wanted: Wanted,
    budget: &Budget,
) -> Result<CellSet, Fault> {
    let length = file.get_ref().metadata()?.len();
    decode::check_size(length, MAX_BYTES, "a text maze")?;
    // A pipe tells no length, so the room is asked for as it is read. UTF-16 is held twice.
    let (mut lease, mut bytes) = (budget.account("a text maze"), Vec::new());
    let (mut file, mut piece) = (file.take(0), (length + 1).max(1 << 16));
    while file.limit() == 0 {
        decode::check_size(bytes.len() as u64, MAX_BYTES, "a text maze")?;
        lease.grow(piece)?;
        bytes.reserve_exact(piece as usize);
        file.set_limit(piece);
        file.read_to_end(&mut bytes)?;
        piece = (bytes.len() as u64 / 4).max(1 << 16);
    }
    decode::check_size(bytes.len() as u64, MAX_BYTES, "a text maze")?;
    if matches!(bytes.first(), Some(0xfe | 0xff)) {
        lease.grow(2 * bytes.len() as u64)?;
    }
    Ok(Maze::new(&decode::text(bytes)?).cells(wanted, budget)?)
}

struct Maze<'a> {
    text: &'a str,
    spelt_out: bool,
    /// Whether each sign is a whole entry, such as `1.0` or `"1"`, as a table of numbers has.
    by_entries: bool,
}

/// A line that is not empty.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: usize,
    text: &'a str,
    starts_block: bool,
}

fn refuse<T>(row: Row, why: String) -> Result<T> {
    Err(Error::Input(format!("line {}: {why}", row.line)))
}

impl<'a> Maze<'a> {
    fn new(text: &'a str) -> Self {
        let by_entries = ["0.0", "1.0", "\""].iter().any(|mark| text.contains(mark));
        Self { text, spelt_out: by_entries || text.contains(SPELT_OUT), by_entries }
    }

    fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let is_blank = |c: char| c.is_whitespace() || GAPS.contains(c) || c == '\u{1a}';
        let lines = (1..).zip(decode::lines(self.text).map(move |l| l.trim_end_matches(is_blank)));
        let mut after_row = None;
        lines.filter(|(_, text)| !text::trim(text).is_empty()).map(move |(line, text)| {
            let starts_block = after_row.replace(line + 1) != Some(line);
            Row { line, text, starts_block }
        })
    }

    fn signs(&self, row: Row<'a>) -> impl Iterator<Item = char> {
        let is_gap = |c: char| c.is_whitespace() || GAPS.contains(c);
        if self.by_entries {
            let entries = row.text.split(is_gap).filter(|entry| !entry.is_empty());
            return Either::Left(entries.map(|entry| sign_of(entry.trim_matches('"'))));
        }
        let signs = row.text.chars().filter(move |&c| !(self.spelt_out && is_gap(c)));
        Either::Right(signs.map(|c| if c == '\u{a0}' { ' ' } else { c }))
    }

    fn cells(&self, wanted: Wanted, budget: &Budget) -> Result<CellSet> {
        let shape = self.shape(self.width()?, wanted.board())?;
        let mut set = wanted.set(&shape, "maze", budget)?;
        let (files, ranks) = (shape.sides()[0], shape.sides().get(1).copied().unwrap_or(1));
        for (number, row) in (0..).zip(self.rows()) {
            let first = (number - number % ranks + ranks - 1 - number % ranks) * files;
            let marked = self.signs(row).positions(|sign| MARKED.contains(sign));
            marked.for_each(|file| set.set(first + file as u64));
        }
        Ok(set)
    }

    /// That of the widest row, once every sign is known to be one.
    fn width(&self) -> Result<u64> {
        let (mut widest, mut seen) = (None, BTreeSet::new());
        for row in self.rows() {
            let mut width = 0;
            for (count, sign) in self.signs(row).dedup_with_count() {
                width += count as u64;
                if !seen.contains(&sign) {
                    check_sign(sign, &seen).or_else(|why| refuse(row, why))?;
                    seen.insert(sign);
                }
            }
            if let Some(first) = widest.filter(|&first| self.spelt_out && first != width) {
                return refuse(
                    row,
                    format!("this row has {width} cells, and the first has {first}"),
                );
            }
            widest = widest.max(Some(width));
        }
        widest.ok_or_else(|| Error::Input("the maze has no rows".into()))
    }

    fn shape(&self, width: u64, board: Option<&Shape>) -> Result<Shape> {
        let rows = self.rows().count() as u64;
        let levels = self.rows().filter(|row| row.starts_block).count() as u64;
        let sides = board.map_or(&[][..], Shape::sides);
        // Rows of spaces may have lost their ends.
        let files = sides.first().filter(|_| !self.spelt_out).map_or(width, |&n| n.max(width));
        let board_levels: u64 = sides.iter().skip(2).product();
        // Empty lines part no levels on a board of one level, or between every two rows.
        let parted = levels > 1 && levels < rows && (board.is_none() || board_levels > 1);
        let ranks = match parted {
            true => self.block_height()?,
            false => {
                sides.get(1).copied().filter(|&ranks| rows.is_multiple_of(ranks)).unwrap_or(rows)
            }
        };
        let found = [files, ranks, rows / ranks];
        match board {
            Some(board) if found == [sides[0], *sides.get(1).unwrap_or(&1), board_levels] => {
                Ok(board.clone())
            }
            _ if parted => Shape::new(found),
            _ => Shape::new([files, rows]),
        }
    }

    fn block_height(&self) -> Result<u64> {
        let (mut first, mut rows) = (None, self.rows().peekable());
        while let Some(top) = rows.next() {
            let height = 1 + rows.peeking_take_while(|row| !row.starts_block).count() as u64;
            let first = *first.get_or_insert(height);
            if height != first {
                let why = format!(
                    "an empty line starts a level, and this one has {height} rows where the first \
                     has {first}; write open cells as `.`"
                );
                return refuse(top, why);
            }
        }
        Ok(first.unwrap_or(1))
    }
}

/// An entry of a table as a sign. Any number but zero marks its cell, as in an array.
fn sign_of(entry: &str) -> char {
    match (entry.parse::<f64>(), entry.chars().exactly_one()) {
        (Ok(0.0), _) => '0',
        (Ok(_), _) => '1',
        (_, Ok(sign)) => sign,
        _ => NO_SIGN,
    }
}

/// Refuses what is no sign, or could mean something else beside those `seen` so far.
fn check_sign(sign: char, seen: &BTreeSet<char>) -> Result<(), String> {
    let quoted = Quoted(sign.encode_utf8(&mut [0; 4])).to_string();
    if sign == NO_SIGN {
        return Err("an entry is neither a number nor one sign".into());
    }
    if !MARKED.contains(sign) && !CLEAR.contains(sign) {
        return Err(format!(
            "{quoted} is no sign of a maze: write `#` or `1` for a marked cell, \
             and `.`, `0` or a space for a clear one"
        ));
    }
    // In a board file's map `x` is an enemy beside `#`; and `1.` is not two cells.
    let clashes = |a: char, b: char| {
        ("xX".contains(a) && b == '#') || (a.is_ascii_digit() && !"01SEG".contains(b))
    };
    match seen.iter().find(|&&other| clashes(sign, other) || clashes(other, sign)) {
        Some(other) => Err(format!(
            "{quoted} and `{other}` in one maze are ambiguous: use `#` and `.`, or `1` and `0`"
        )),
        None => Ok(()),
    }
}
