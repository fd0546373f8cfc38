//! The pieces that have names, and the moves of those that Betza notation cannot write.

use itertools::Itertools;

use super::step::{Landing, StepList};
use super::{Color, Moves, Piece, betza};
use crate::error::{Error, Result};
use crate::grid::text::{self, Quoted};

pub(super) const JOKER_ANY: &str = "joker-any";

/// An entry in the list of [`Piece::named`].
#[derive(Debug)]
pub struct NamedPiece {
    name: &'static str,
    definition: Definition,
    summary: &'static str,
}

#[derive(Debug)]
enum Definition {
    Betza(&'static str),
    Hyperking,
    Pawn { sideways: bool },
}

const fn entry(name: &'static str, definition: Definition, summary: &'static str) -> NamedPiece {
    NamedPiece { name, definition, summary }
}

#[rustfmt::skip]
pub(super) const ALL: &[NamedPiece] = {
    use Definition::{Betza, Hyperking, Pawn};
    &[
        entry("knight", Betza("N"), "(2,1) leaper"),
        entry("bishop", Betza("B"), "(1,1) rider: exactly two axes, so it keeps its colour"),
        entry("rook", Betza("R"), "(1) rider"),
        entry("queen", Betza("Q"), "rook and bishop"),
        entry("king", Betza("K"), "one step of the queen"),
        entry("hyperking", Hyperking, "one step to any neighbouring cell, on any number of axes"),
        entry("unicorn", Betza("(1,1,1)0"), "(1,1,1) rider"),
        entry("balloon", Betza("(1,1,1,1)0"), "(1,1,1,1) rider"),
        entry("pawn", Pawn { sideways: false }, "one step forward; captures diagonally forward"),
        entry("fibonacci-pawn", Pawn { sideways: true }, "a pawn that also steps sideways"),
        entry("wazir", Betza("W"), "(1) leaper"),
        entry("ferz", Betza("F"), "(1,1) leaper"),
        entry("dabbaba", Betza("D"), "(2) leaper"),
        entry("alfil", Betza("A"), "(2,2) leaper"),
        entry("camel", Betza("C"), "(3,1) leaper"),
        entry("zebra", Betza("Z"), "(3,2) leaper"),
        entry("nightrider", Betza("NN"), "(2,1) rider"),
        entry("archbishop", Betza("BN"), "bishop and knight"),
        entry("chancellor", Betza("RN"), "rook and knight"),
        entry("amazon", Betza("QN"), "queen and knight"),
    ]
};

impl NamedPiece {
    /// The name, in lower case.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The same piece in Betza notation, if that can write it for every number of axes.
    pub fn betza(&self) -> Option<&str> {
        match self.definition {
            Definition::Betza(notation) => Some(notation),
            _ => None,
        }
    }

    /// How it moves, in a few words.
    pub fn summary(&self) -> &str {
        self.summary
    }

    /// The piece, as White's.
    pub fn piece(&self) -> Piece {
        let moves = match self.definition {
            Definition::Betza(notation) => {
                Moves::Terms(betza::parse(notation).expect("the notation is valid"))
            }
            Definition::Hyperking => Moves::Hyperking,
            Definition::Pawn { sideways } => Moves::Pawn { sideways },
        };
        Piece::new(self.name, moves)
    }
}

/// The piece of this name, whatever its case and however its words are joined.
pub(super) fn find(typed: &str) -> Option<Result<Piece>> {
    if text::same_name(typed, "joker") {
        return Some(Err(joker_needs_pieces()));
    }
    if text::same_name(typed, JOKER_ANY) {
        return Some(Ok(Piece::joker_any()));
    }
    let entry = ALL.iter().find(|entry| text::same_name(typed, entry.name))?;
    Some(Ok(entry.piece()))
}

pub(super) fn joker_needs_pieces() -> Error {
    Error::Input(
        "the joker has no moves of its own: it needs the pieces that it imitates, \
         as with --imitate knight,rook"
            .into(),
    )
}

/// The error for text that is no notation and was meant as a name, if it seems to have been.
pub(super) fn misspelt(typed: &str, other_names: &[&str]) -> Option<Error> {
    let names = ALL.iter().map(|entry| entry.name).chain(["joker"]);
    let hint = match text::closest(typed, other_names.iter().copied().chain(names)) {
        Some(name) => format!("did you mean `{name}`?"),
        None if is_notation_in_small_letters(typed) => {
            format!("Betza atoms are capitals: did you mean `{}`?", typed.to_uppercase())
        }
        None if is_word(typed) => {
            "`hyperreach pieces` lists the names, and the notation for others".into()
        }
        None => return None,
    };
    Some(Error::Input(format!("unknown piece {}; {hint}", Quoted(typed))))
}

fn is_notation_in_small_letters(typed: &str) -> bool {
    typed.len() <= 3 && typed == typed.to_lowercase() && betza::parse(&typed.to_uppercase()).is_ok()
}

/// Betza notation never ends in a small letter, and a word nearly always does.
fn is_word(typed: &str) -> bool {
    let is_plain = |word: &str| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_alphabetic)
            && word.len() > 1
            && letters.all(char::is_lowercase)
    };
    typed.len() > 2 && typed.split([' ', '-', '_']).all(is_plain)
}

pub(super) fn list_hyperking(list: &mut StepList) -> Result<()> {
    let choices = (0..list.axes())
        .map(|axis| list.both_ways(axis, 1).into_iter().chain([0]).unique().collect_vec())
        .collect_vec();
    let neighbours = choices.iter().map(|ways| ways.len() as u64).product::<u64>() - 1;
    list.announce(neighbours, 1)?;
    let mut offsets = choices.into_iter().multi_cartesian_product();
    offsets.try_for_each(|offset| list.add(&offset, 1, Landing::Any))
}

pub(super) fn list_pawn(color: Color, sideways: bool, list: &mut StepList) -> Result<()> {
    const RANK: usize = 1;
    let axes = list.axes();
    let mut add = |legs: &[(usize, i64)], landing| {
        let mut offset = vec![0; axes];
        for &(axis, d) in legs {
            // A 1-D board has no forward.
            let Some(slot) = offset.get_mut(axis) else {
                return Ok(());
            };
            *slot = d;
        }
        list.add(&offset, 1, landing)
    };
    let forward = (RANK, color.forward());
    add(&[forward], Landing::Quiet)?;
    for aside in (0..axes).filter(|&axis| axis != RANK).cartesian_product([-1, 1]) {
        add(&[forward, aside], Landing::Capture)?;
        if sideways {
            add(&[aside], Landing::Quiet)?;
        }
    }
    Ok(())
}
