//! A reach in five lines: a knight fills a 6-D board.

use hyperreach::{Board, Mode, Reach};

fn main() -> hyperreach::Result<()> {
    let board: Board = "16^6".parse()?;
    let reach = Reach::new(board, "knight".parse()?).mode(Mode::Within);
    for row in reach.rows()? {
        println!("within {} moves: {} cells, {:.2}%", row.number, row.reached, row.percent);
    }
    Ok(())
}
