//! A piece and a board of one's own: how long does each piece take to get round a wall?

use hyperreach::{Cell, CellSet, Piece, Reach, formats};

const COURTYARD: &str = r#"
format = 1
shape = "7x6x2"      # the map and the wall go through both floors
map = '''
    . . . . . . .
    . . . . . . .
    . . . . . # .
    . . . . . . .
    . # . . . . .
    . . . . . . .
'''

[pieces]
sentry = "W2F"       # up to two steps straight, or one diagonally

[[wall]]             # between ranks 3 and 4, but for the last two files
from = [0, 3]
to = [5, 3]
"#;

fn main() -> hyperreach::Result<()> {
    let board = formats::parse_board(COURTYARD)?;

    // A mask can be any set of leaps. This one stands at 1,1,1, and never goes down the ranks.
    let mut mask = CellSet::empty(&"3x3x3".parse()?)?;
    for to in [[0, 1, 1], [2, 1, 1], [1, 2, 1], [1, 2, 2]] {
        mask.insert(&Cell::new(to))?;
    }

    for piece in [board.piece("sentry")?, "(2,1,1)N".parse()?, Piece::from_mask(&mask, None)?] {
        let reach = Reach::new(board.clone(), piece.clone());
        let mut run = reach.from(Cell::new([0, 0, 0])).to(Cell::new([0, 5, 1])).start()?;
        run.by_ref().try_for_each(|row| row.map(drop))?;
        match run.route()? {
            Some(route) => {
                let cells: Vec<String> = route.iter().map(Cell::to_string).collect();
                println!("{piece}: {} moves, {}", route.len() - 1, cells.join(" > "));
            }
            None => println!("{piece}: no way there"),
        }
    }
    Ok(())
}
