//! A shape, and after a newline a cell of it.
#![no_main]

use hyperreach::Shape;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (shape, cell) = text.split_once('\n').unwrap_or((text, "center"));
    let Ok(shape) = shape.parse::<Shape>() else { return };
    assert_eq!(shape.to_string().parse::<Shape>().unwrap(), shape);
    if let Ok(cell) = shape.parse_cell(cell) {
        assert_eq!(shape.parse_cell(&cell.to_string()).unwrap(), cell);
    }
});
