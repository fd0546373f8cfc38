//! From the options that say what is asked to a job, and to a record of it.

use std::path::{Path, PathBuf};

use hyperreach::formats::{fen_position, npy, open_board};
use hyperreach::{Board, Cell, Color, Error, Mode, Piece, Reach, Result, Shape};

use crate::cli::options::{one_of, split_pieces};

#[derive(clap::Args)]
pub struct QuestionArgs {
    /// A shape such as 8x8 or 32^6, a built-in board's name, or a board file
    #[arg(long, help_heading = "Board", required_unless_present = "fen")]
    board: Option<String>,
    /// A position, for the man on the --from square: his side blocks, the other is enemies
    #[arg(long, help_heading = "Board", conflicts_with = "from_file")]
    fen: Option<String>,
    /// Cells that cannot be entered
    #[arg(long, help_heading = "Board", value_name = "FILE.npy")]
    blocked: Option<PathBuf>,
    /// Cells that can be entered, and that end a ride
    #[arg(long, help_heading = "Board", value_name = "FILE.npy")]
    enemies: Option<PathBuf>,
    /// Axes whose two ends are joined, such as 0,1
    #[arg(long, help_heading = "Board", value_name = "AXES", value_delimiter = ',')]
    #[arg(value_parser = parse_axis)]
    wrap: Vec<usize>,

    /// A name from `hyperreach pieces`, or Betza notation
    #[arg(long, help_heading = "Piece")]
    piece: Option<String>,
    /// The piece's leaps, as an array with the piece at its centre
    #[arg(long, help_heading = "Piece", value_name = "FILE.npy")]
    #[arg(conflicts_with_all = ["piece", "imitate"])]
    mask: Option<PathBuf>,
    /// Where in the mask the piece stands, if not at the centre
    #[arg(long, help_heading = "Piece", value_name = "CELL")]
    mask_origin: Option<String>,
    /// What the joker moves as, one piece for each move; `any` for all that it could reach
    #[arg(long, help_heading = "Piece", value_name = "PIECES")]
    imitate: Vec<String>,
    /// Whose piece it is, which decides where forward is [default: white]
    #[arg(long, help_heading = "Piece", alias = "colour", ignore_case = true)]
    #[arg(value_parser = one_of::<Color>(&["white", "black"]))]
    color: Option<Color>,

    /// A start cell: 3,3,0 or d4 or center or corner. It may be repeated [default: center]
    #[arg(long, help_heading = "Moves", value_name = "CELL", allow_hyphen_values = true)]
    from: Vec<String>,
    /// Start cells, as an array of the board's shape. It may be repeated
    #[arg(long, help_heading = "Moves", value_name = "FILE.npy")]
    from_file: Vec<PathBuf>,
    /// Stop at this cell, and give its distance and one shortest route
    #[arg(long, help_heading = "Moves", value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
    /// The number of moves [default: until a move finds no new cell]
    #[arg(long, help_heading = "Moves", value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = parse_moves)]
    moves: Option<u32>,
    /// Count the cells reached in exactly k moves, or within k moves
    #[arg(long, help_heading = "Moves", default_value = "exact", ignore_case = true)]
    #[arg(value_parser = one_of::<Mode>(&["exact", "within"]))]
    mode: Mode,
}

/// What was asked, as it was understood.
pub struct Asked<'a> {
    args: &'a QuestionArgs,
    pub shape: Shape,
    pub piece: Piece,
    pub starts: Vec<Cell>,
    pub target: Option<Cell>,
}

impl QuestionArgs {
    /// The files that are read.
    pub fn files(&self) -> Vec<&Path> {
        let arrays = [&self.mask, &self.blocked, &self.enemies].into_iter().flatten();
        let board = self.board.as_deref().map(Path::new).filter(|path| path.is_file());
        arrays.chain(&self.from_file).map(PathBuf::as_path).chain(board).collect()
    }

    /// Reads the text first and the arrays last, so that a slip is found before a long read.
    pub fn read(&self) -> Result<(Reach, Asked<'_>)> {
        let board = self.board.as_deref().map(open_board).transpose()?;
        let piece = self.read_piece(board.as_ref())?;
        let (board, piece, starts) = match (&self.fen, board, piece) {
            (Some(fen), board, piece) => self.read_position(fen, board, piece)?,
            (None, Some(board), Some(piece)) => {
                let starts = self.from.iter().map(|cell| board.shape().parse_cell(cell));
                let mut starts = starts.collect::<Result<Vec<_>>>()?;
                if starts.is_empty() && self.from_file.is_empty() {
                    starts.push(board.shape().center());
                }
                (board, piece, starts)
            }
            _ => return Err(input("name a piece with --piece, or give its leaps with --mask")),
        };
        let shape = board.shape().clone();
        let target = self.to.as_ref().map(|cell| shape.parse_cell(cell)).transpose()?;

        let mut board = board.with_wrap(&self.wrap)?;
        if let Some(path) = &self.blocked {
            board = board.with_blocked(npy::read_cells(path, &shape)?)?;
        }
        if let Some(path) = &self.enemies {
            board = board.with_enemies(npy::read_cells(path, &shape)?)?;
        }
        let mut reach = Reach::new(board, piece.clone()).mode(self.mode);
        // The default start is left to the library, which says so when it is blocked.
        if !self.from.is_empty() {
            reach = starts.iter().cloned().fold(reach, Reach::from);
        }
        for path in &self.from_file {
            reach = reach.from_set(npy::read_cells(path, &shape)?);
        }
        if let Some(moves) = self.moves {
            reach = reach.moves(moves);
        }
        if let Some(cell) = &target {
            reach = reach.to(cell.clone());
        }
        Ok((reach, Asked { args: self, shape, piece, starts, target }))
    }

    fn read_piece(&self, board: Option<&Board>) -> Result<Option<Piece>> {
        let parse = |typed: &str| board.map_or_else(|| typed.parse(), |board| board.piece(typed));
        let is = |typed: &str, word| typed.trim().eq_ignore_ascii_case(word);
        let imitated: Vec<_> = self.imitate.iter().flat_map(|list| split_pieces(list)).collect();
        let piece = match (&self.mask, self.piece.as_deref(), &imitated[..]) {
            (Some(path), ..) => {
                let mask = npy::read_mask(path)?;
                let origin = self.mask_origin.as_ref().map(|cell| mask.shape().parse_cell(cell));
                Piece::from_mask(&mask, origin.transpose()?.as_ref())?
            }
            _ if self.mask_origin.is_some() => return Err(input("--mask-origin needs --mask")),
            (_, None, []) => return Ok(None),
            (_, Some(typed), []) if is(typed, "joker") => {
                return Err(input(
                    "the joker needs the pieces that it imitates, as with --imitate knight,rook",
                ));
            }
            (_, Some(typed), []) => parse(typed)?,
            (_, Some(typed), _) if !is(typed, "joker") => {
                return Err(input("only --piece joker can --imitate"));
            }
            (.., [only]) if is(only, "any") => Piece::joker_any(),
            (.., turns) => {
                let turn =
                    |typed| if is(typed, "any") { Ok(Piece::joker_any()) } else { parse(typed) };
                Piece::joker(turns.iter().copied().map(turn).collect::<Result<_>>()?)?
            }
        };
        Ok(Some(piece.with_color(self.color.unwrap_or_default())))
    }

    fn read_position(
        &self,
        fen: &str,
        named: Option<Board>,
        piece: Option<Piece>,
    ) -> Result<(Board, Piece, Vec<Cell>)> {
        let [square] = &self.from[..] else {
            return Err(input("--fen needs one --from, the square of the man who moves"));
        };
        let (board, piece, cell) = fen_position(fen, square, piece)?;
        if named.is_some_and(|named| named != Board::new(board.shape().clone())) {
            return Err(input(format!(
                "the FEN gives the board, a plain {}; leave out --board",
                board.shape()
            )));
        }
        if self.color.is_some_and(|color| color != piece.color()) {
            return Err(input(format!(
                "the man on {square} is {}; leave out --color",
                piece.color()
            )));
        }
        Ok((board, piece, vec![cell]))
    }
}

impl Asked<'_> {
    pub fn mode(&self) -> Mode {
        self.args.mode
    }

    /// The number of the last row, if it is known beforehand.
    pub fn last_move(&self) -> Option<u32> {
        self.args.moves.or(self.piece.imitated().map(|turns| turns.len() as u32))
    }

    /// A cell as the user writes them: by the square's name, if they named one so.
    pub fn name(&self, cell: &Cell) -> String {
        let is_square = |typed: &String| {
            let typed = typed.trim();
            typed.starts_with(char::is_alphabetic) && typed.ends_with(char::is_numeric)
        };
        let by_name = self.args.from.iter().chain(&self.args.to).any(is_square);
        match *cell.coords() {
            [file @ ..26, rank] if by_name => {
                format!("{}{}", char::from(b'a' + file as u8), rank + 1)
            }
            _ => cell.to_string(),
        }
    }

    /// The start cells and files, in words.
    pub fn origin(&self) -> String {
        let cells = self.starts.iter().map(|cell| self.name(cell));
        let files = self.args.from_file.iter().map(|path| path.display().to_string());
        cells.chain(files).collect::<Vec<_>>().join(" and ")
    }

    /// The options that repeat the run, under their own names.
    pub fn record(&self) -> serde_json::Value {
        let args = self.args;
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        serde_json::json!({
            "board": args.board,
            "fen": args.fen,
            "blocked": args.blocked.as_ref().map(text),
            "enemies": args.enemies.as_ref().map(text),
            "wrap": args.wrap,
            "piece": args.piece,
            "mask": args.mask.as_ref().map(text),
            "mask-origin": args.mask_origin,
            "imitate": args.imitate,
            "color": args.color.map(|color| color.to_string()),
            "from": args.from,
            "from-file": args.from_file.iter().map(text).collect::<Vec<_>>(),
            "to": args.to,
            "moves": args.moves,
            "mode": args.mode,
        })
    }
}

fn input(message: impl Into<String>) -> Error {
    Error::Input(message.into())
}

fn parse_axis(typed: &str) -> Result<usize, &'static str> {
    typed.trim().parse().map_err(|_| "write the numbers of axes, counted from 0, like 0,1")
}

fn parse_moves(typed: &str) -> Result<u32, String> {
    let moves = typed.trim().parse().ok().filter(|&moves| moves <= Reach::MAX_MOVES);
    moves.ok_or_else(|| format!("write a whole number from 0 to the limit of {}", Reach::MAX_MOVES))
}
