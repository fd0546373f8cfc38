//! Betza notation, extended to n dimensions. What is not supported is refused, never skipped.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Color;
use super::atom::Atom;
use super::prefix::{self, Directions, Prefix};
use super::step::{Landing, Step, StepList};
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::grid::text::{self, Quoted, Thousands};

/// The most characters that a piece's notation can have.
const MAX_LENGTH: usize = 1000;

/// One atom with its modifiers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    atom: Atom,
    range: u64,
    landing: Landing,
    /// What its direction prefixes leave, if it has any.
    directions: Option<Directions>,
}

impl Term {
    pub fn list(&self, color: Color, list: &mut StepList) -> Result<()> {
        let Some(directions) = &self.directions else {
            return self.atom.list(self.range, self.landing, list);
        };
        if list.axes() != 2 {
            return Err(Error::Input(format!(
                "direction prefixes (f, b, l, r, v, s, h) need a board of 2 axes, and this has {}; \
                 give the moves as a mask",
                list.axes()
            )));
        }
        directions.iter().try_for_each(|offset| {
            let offset = offset.map(|d| d * color.forward());
            list.add(&offset, self.range, self.landing)
        })
    }
}

/// The atoms that a capital stands for, and their range.
fn letter(capital: char) -> Option<(&'static [&'static [i64]], u64)> {
    Some(match capital {
        'W' => (&[&[1]], 1),
        'D' => (&[&[2]], 1),
        'H' => (&[&[3]], 1),
        'F' => (&[&[1, 1]], 1),
        'A' => (&[&[2, 2]], 1),
        'G' => (&[&[3, 3]], 1),
        'N' => (&[&[2, 1]], 1),
        'C' | 'L' => (&[&[3, 1]], 1),
        'Z' | 'J' => (&[&[3, 2]], 1),
        'K' => (&[&[1], &[1, 1]], 1),
        'R' => (&[&[1]], Step::UNLIMITED),
        'B' => (&[&[1, 1]], Step::UNLIMITED),
        'Q' => (&[&[1], &[1, 1]], Step::UNLIMITED),
        _ => return None,
    })
}

/// What a sign means in other dialects of the notation.
fn unsupported(sign: char) -> Option<&'static str> {
    Some(match sign {
        'p' => "hopping, as a cannon does",
        'g' => "hopping, as a grasshopper does",
        'n' => "a lame leap",
        'j' => "a leap that must jump a piece",
        'i' => "a first move only",
        'e' => "capture en passant",
        'o' => "a cylindrical move; wrap an axis of the board instead",
        'z' => "a crooked rider",
        'q' => "a circular rider",
        'a' | 't' | 'y' | '[' | '-' => "a move of several legs",
        'd' => "capture of one's own pieces",
        'k' => "a move that only gives check",
        'u' => "unloading a piece",
        'x' => "relaying a move",
        'O' => "castling",
        'U' => "the universal leaper",
        'I' => "the imitator; see the joker",
        '@' => "a drop",
        _ => return None,
    })
}

pub(super) fn parse(notation: &str) -> Result<BTreeSet<Term>> {
    let chars: Vec<char> = notation.chars().take(MAX_LENGTH + 1).collect();
    if chars.is_empty() {
        return Err(Error::Input(
            "the piece is empty; give a name like `knight` or Betza notation like `WN`".into(),
        ));
    }
    if chars.len() > MAX_LENGTH {
        return Err(Error::Limit(format!(
            "a piece's notation has at most {} characters",
            Thousands(MAX_LENGTH as u64)
        )));
    }
    let mut parser = Parser { chars, at: 0 };
    let mut terms = BTreeSet::new();
    while parser.peek().is_some() {
        terms.extend(parser.part()?);
        parser.gap()?;
    }
    Ok(terms)
}

struct Parser {
    chars: Vec<char>,
    at: usize,
}

impl Parser {
    fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let rest = self.chars[self.at..].iter().copied();
        let taken: String = rest.take_while(|&c| wanted(c)).collect();
        self.at += taken.chars().count();
        taken
    }

    fn number(&mut self) -> Option<u64> {
        text::number(&self.take_while(|c| c.is_ascii_digit()))
    }

    /// Skips the spaces between two parts.
    fn gap(&mut self) -> Result<()> {
        let start = self.at;
        self.take_while(char::is_whitespace);
        if self.at > start && self.peek() == Some(self.chars[start - 1]) {
            let why = "a space splits a letter or number; a doubled letter rides only without it";
            return Err(self.refuse(start..self.at, why));
        }
        Ok(())
    }

    /// Modifiers, a letter or bracketed atom, and a range.
    fn part(&mut self) -> Result<Vec<Term>> {
        let (landing, prefixes) = self.modifiers();
        let (atoms, range) = self.atoms()?;
        let range = match self.number() {
            Some(0) => Step::UNLIMITED,
            number => number.unwrap_or(range),
        };
        let term = |atom: &Atom| {
            let mut directions = None;
            for (prefix, place) in &prefixes {
                if atom.distances().len() > 2 {
                    let why = "a direction prefix needs an atom of one or two distances";
                    return Err(self.refuse(place.clone(), why));
                }
                let selected = prefix.select(atom, atoms.len() > 1);
                if selected.is_empty() {
                    let why = format!("{} names no direction of this atom", self.quote(place));
                    return Err(self.refuse(place.clone(), &why));
                }
                directions.get_or_insert_with(Directions::new).extend(selected);
            }
            let atom = atom.clone();
            Ok(Term { atom, range, landing, directions })
        };
        atoms.iter().map(term).collect()
    }

    fn modifiers(&mut self) -> (Landing, Vec<(Prefix, Range<usize>)>) {
        let (mut quiet, mut capture, mut prefixes) = (false, false, Vec::new());
        loop {
            let start = self.at;
            if self.eat('m') {
                quiet = true;
            } else if self.eat('c') {
                capture = true;
            } else if let Some(first) = self.peek().filter(|&c| prefix::LETTERS.contains(c)) {
                self.at += 1;
                let (prefix, paired) = Prefix::starting(first, self.peek());
                self.at += usize::from(paired);
                prefixes.push((prefix, start..self.at));
            } else {
                break;
            }
        }
        let landing = match (quiet, capture) {
            (true, false) => Landing::Quiet,
            (false, true) => Landing::Capture,
            _ => Landing::Any,
        };
        (landing, prefixes)
    }

    fn atoms(&mut self) -> Result<(Vec<Atom>, u64)> {
        if self.peek() == Some('(') {
            return Ok((vec![self.bracketed()?], 1));
        }
        let here = self.at..self.at + 1;
        let Some(sign) = self.peek() else {
            return Err(
                self.refuse(here, "a prefix needs an atom after it, in capitals, like W or N")
            );
        };
        let Some((atoms, range)) = letter(sign) else {
            let quoted = self.quote(&here);
            let why = match unsupported(sign) {
                Some(meaning) => format!("{quoted} ({meaning}) is not supported"),
                None if sign.is_ascii_digit() => "a range must come right after its atom".into(),
                None => format!("{quoted} is not an atom; those are W F D N A H C L Z J G K R B Q"),
            };
            return Err(self.refuse(here, &why));
        };
        self.at += 1;
        let range = if self.eat(sign) { Step::UNLIMITED } else { range };
        Ok((atoms.iter().filter_map(|d| Atom::new(d)).collect(), range))
    }

    fn bracketed(&mut self) -> Result<Atom> {
        let open = self.at;
        let mut distances = Vec::new();
        self.at += 1;
        loop {
            self.take_while(char::is_whitespace);
            let start = self.at;
            let distance = self.number().ok_or_else(|| {
                self.refuse(
                    start..start + 1,
                    "a distance is expected: a whole number, with no sign",
                )
            })?;
            if distance > Shape::MAX_CELLS {
                return Err(self.refuse(start..self.at, "a distance is at most 2^62"));
            }
            distances.push(distance as i64);
            self.take_while(char::is_whitespace);
            if self.eat(')') {
                break;
            }
            if !self.eat(',') {
                return Err(self.refuse(self.at..self.at + 1, "`,` or `)` is expected"));
            }
        }
        Atom::new(&distances)
            .ok_or_else(|| self.refuse(open..self.at, "an atom of only zeros does not move"))
    }

    fn quote(&self, place: &Range<usize>) -> String {
        Quoted(&String::from_iter(&self.chars[place.clone()])).to_string()
    }

    /// The message, and under it the notation around `place` with a mark.
    fn refuse(&self, place: Range<usize>, why: &str) -> Error {
        const AROUND: usize = 36;
        let first = place.start.saturating_sub(AROUND);
        let shown = self.chars[first..].iter().take(2 * AROUND);
        let shown: String = shown.map(|&c| if c.is_control() { ' ' } else { c }).collect();
        let indent = " ".repeat(place.start - first);
        let mark = "^".repeat(place.len().min(AROUND));
        Error::Input(format!(
            "in the piece's Betza notation, {why}\n    {shown}\n    {indent}{mark}"
        ))
    }
}
