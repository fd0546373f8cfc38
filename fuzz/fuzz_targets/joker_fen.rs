//! A FEN that is accepted must print back to itself, and so must every position one move on.

#![no_main]

use hyperreach::endgame::{Endgame, Material};
use hyperreach::joker::Position;
use libfuzzer_sys::fuzz_target;

fn reread(position: &Position) {
    assert_eq!(&position.to_string().parse::<Position>().unwrap(), position);
}

fn as_endgame(fen: &str) -> hyperreach::Result<()> {
    let endgame = Endgame::new(&Endgame::board_of_fen(fen)?, Material::of_fen(fen)?)?;
    let position = endgame.parse_fen(fen)?;
    assert_eq!(endgame.parse_fen(&endgame.fen(&position)).unwrap(), position);
    Ok(())
}

fuzz_target!(|fen: &str| {
    let _ = as_endgame(fen);
    let Ok(position) = fen.parse::<Position>() else { return };
    reread(&position);
    for legal in position.moves() {
        assert_eq!(position.parse_move(&position.san(legal)).unwrap(), legal);
        reread(&position.play(legal).unwrap());
    }
    for forbidden in position.forbidden_by_joker() {
        assert!(position.parse_move(&forbidden.attempt.to_string()).is_err());
    }
});
