//! A digit that picks the number of axes, then a piece.
#![no_main]

use hyperreach::{Color, Piece};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut chars = text.chars();
    let axes = chars.next().and_then(|digit| digit.to_digit(6)).unwrap_or(2) as usize;
    let Ok(piece) = chars.as_str().parse::<Piece>() else { return };
    if !text.contains('=') {
        assert_eq!(piece.to_string().parse::<Piece>().unwrap(), piece);
    }
    if let Ok(white) = piece.directions(axes) {
        // A direction may have one range for moving and another for capturing, and others on move 1.
        assert!(white.len() as u64 <= 4 * (Piece::MAX_LEAPS + Piece::MAX_RIDES));
        assert!(white.iter().all(|direction| direction.offset().iter().any(|&d| d != 0)));
        piece.classes(axes).unwrap();
        assert_eq!(piece.with_color(Color::Black).directions(axes).unwrap().len(), white.len());
    }
});
