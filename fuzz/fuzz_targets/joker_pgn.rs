//! Any bytes give games or one-line errors, and a game that is written out again replays the same.

#![no_main]

use hyperreach::joker::Pgn;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let Ok(pgn) = Pgn::from_bytes(bytes) else { return };
    for replay in pgn.replays() {
        match replay {
            Err(error) => {
                assert!(error.is_bad_input() && !error.to_string().contains(char::is_control));
            }
            Ok(replay) => {
                let moves: Vec<_> = replay.game.plies().iter().map(|ply| &*ply.san).collect();
                let text = format!("[FEN \"{}\"] {} *", replay.game.start(), moves.join(" "));
                let again = Pgn::from_bytes(text.as_bytes()).unwrap().replays().next();
                let again = again.unwrap().unwrap();
                assert_eq!(again.game.plies(), replay.game.plies());
                assert!(again.warnings.is_empty());
            }
        }
    }
});
