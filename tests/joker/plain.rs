//! An endgame solver that goes position by position and forward, and shares nothing with the real one.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

pub type Square = [i64; 2];

/// An atom's two distances, and the most steps that it takes.
pub type Atom = (i64, i64, i64);

#[derive(Clone, Copy)]
pub struct Man {
    pub moves: &'static [Atom],
    pub attacks: &'static [Atom],
    pub gives_check: bool,
}

pub const fn man(atoms: &'static [Atom]) -> Man {
    Man { moves: atoms, attacks: atoms, gives_check: true }
}

pub const KING: Man = man(&[(1, 0, 1), (1, 1, 1)]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The king, then the pieces; `None` for one that is captured or never was.
    pub white: [Option<Square>; 3],
    pub black: Square,
    pub white_to_move: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Mate(u32),
    Stalemate,
    Draw,
}

pub struct Solver {
    pub sides: [i64; 2],
    /// The king, then the pieces.
    pub men: Vec<Man>,
}

impl Solver {
    pub fn squares(&self) -> Vec<Square> {
        iproduct!(0..self.sides[0], 0..self.sides[1]).map(Into::into).collect()
    }

    fn lines(&self, state: &State, from: Square, atoms: &[Atom]) -> Vec<Square> {
        let mut seen = Vec::new();
        for (&(a, b, range), x, y, swap) in iproduct!(atoms, [1, -1], [1, -1], [false, true]) {
            let [dx, dy] = if swap { [b * x, a * y] } else { [a * x, b * y] };
            for steps in 1..=range {
                let to = [from[0] + steps * dx, from[1] + steps * dy];
                if !(0..self.sides[0]).contains(&to[0]) || !(0..self.sides[1]).contains(&to[1]) {
                    break;
                }
                if !seen.contains(&to) {
                    seen.push(to);
                }
                if to == state.black || state.white.contains(&Some(to)) {
                    break;
                }
            }
        }
        seen
    }

    fn attackers(&self, state: &State) -> impl Iterator<Item = &Man> {
        self.men.iter().zip(state.white).filter_map(move |(man, at)| {
            self.lines(state, at?, man.attacks).contains(&state.black).then_some(man)
        })
    }

    fn is_legal(&self, state: &State) -> bool {
        let Some(king) = state.white[0] else { return false };
        let men = state.white.iter().flatten().chain([&state.black]);
        men.array_combinations().all(|[a, b]| a != b)
            && (0..2).any(|axis| (king[axis] - state.black[axis]).abs() > 1)
            && !(state.white_to_move && self.attackers(state).next().is_some())
    }

    /// The positions one move on, legal or not.
    fn next(&self, state: &State) -> Vec<State> {
        let passed = State { white_to_move: !state.white_to_move, ..*state };
        if !state.white_to_move {
            let go = |to| State {
                black: to,
                white: state.white.map(|at| at.filter(|&at| at != to)),
                ..passed
            };
            return self.lines(state, state.black, KING.moves).into_iter().map(go).collect();
        }
        let mut states = Vec::new();
        for (index, man) in self.men.iter().enumerate() {
            let Some(from) = state.white[index] else { continue };
            for to in self.lines(state, from, man.moves) {
                let mut moved = passed;
                moved.white[index] = Some(to);
                states.push(moved);
            }
        }
        states
    }

    /// The outcome of every legal position, those after captures included.
    pub fn solve(&self) -> HashMap<State, Outcome> {
        let places = |index: usize| {
            let squares = self.squares().into_iter().filter(|_| index < self.men.len());
            squares.map(Some).chain([None]).collect_vec()
        };
        let states = iproduct!(places(0), places(1), places(2), self.squares(), [true, false])
            .map(|(king, a, b, black, white_to_move)| State {
                white: [king, a, b],
                black,
                white_to_move,
            })
            .filter(|state| self.is_legal(state))
            .collect_vec();
        let numbers: HashMap<State, usize> = states.iter().copied().zip(0..).collect();
        let legal = |state| {
            self.next(state).iter().filter_map(|next| numbers.get(next).copied()).collect_vec()
        };
        let moves = states.iter().map(legal).collect_vec();

        let at_rest = |(state, moves): (&State, &Vec<usize>)| match state.white_to_move
            || !moves.is_empty()
        {
            true => Outcome::Draw,
            false if self.attackers(state).any(|man| man.gives_check) => Outcome::Mate(0),
            false => Outcome::Stalemate,
        };
        let mut outcomes = states.iter().zip(&moves).map(at_rest).collect_vec();
        for length in 1.. {
            let mut changed = false;
            for (white_to_move, at) in iproduct!([true, false], 0..states.len()) {
                if states[at].white_to_move == white_to_move && outcomes[at] == Outcome::Draw {
                    let mut mates =
                        moves[at].iter().map(|&next| matches!(outcomes[next], Outcome::Mate(_)));
                    if if white_to_move { mates.any(|mate| mate) } else { mates.all(|mate| mate) } {
                        outcomes[at] = Outcome::Mate(length);
                        changed = true;
                    }
                }
            }
            if !changed {
                break;
            }
        }
        states.into_iter().zip(outcomes).collect()
    }
}
