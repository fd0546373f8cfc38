//! A run seen through one window: its counts turned into heatmaps that share their colours.
//!
//! A tile's distance is the first row at which its count is not zero, so no distance plane is kept.

use itertools::{Itertools, izip};

use super::ImageOptions;
use super::heatmap::{Heatmap, Layout, Scale, Tile};
use super::window::Window;
use super::words::{self, brief, coordinate, counted, grouped, percent};
use crate::{Board, Cell, Color, Mode, Piece, Reach, Result, Row, Run};

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Scene {
    pub(super) reach: Reach,
    pub(super) options: ImageOptions,
    pub(super) window: Window,
    /// For each tile, the cells that are not blocked. Empty until row 0, as are the next three.
    open: Vec<u64>,
    distances: Vec<u32>,
    starts: Vec<usize>,
    enemies: Vec<usize>,
    open_cells: u64,
    start_cells: u64,
}

impl Scene {
    pub fn new(reach: &Reach, options: &ImageOptions) -> Result<Self> {
        options.check()?;
        let (shape, start) = (reach.board.shape(), first_start(reach));
        shape.check(&start)?;
        Ok(Self {
            reach: reach.clone(),
            options: options.clone(),
            window: Window::choose(shape, &start, options)?,
            open: Vec::new(),
            distances: Vec::new(),
            starts: Vec::new(),
            enemies: Vec::new(),
            open_cells: 0,
            start_cells: 0,
        })
    }

    /// Takes in the run's latest row, and returns its count in each tile. Every row must be
    /// observed, in order; one that fails changes nothing.
    pub fn observe(&mut self, run: &mut Run, row: &Row) -> Result<Vec<u64>> {
        let view = &self.window.view;
        let counts = run.project(view)?;
        if row.number == 0 {
            let occupied = |counts: &[u64]| counts.iter().positions(|&count| count > 0).collect();
            if self.window.depth() == 1 {
                self.enemies = occupied(&run.project_enemies(view)?);
            }
            self.open = run.project_open(view)?;
            self.starts = occupied(&counts);
            self.distances = vec![UNREACHED; counts.len()];
            (self.open_cells, self.start_cells) = (run.open_cells(), row.reached);
        }
        for (distance, &count) in self.distances.iter_mut().zip(&counts) {
            if count > 0 && *distance == UNREACHED {
                *distance = row.number;
            }
        }
        Ok(counts)
    }

    /// The picture of an observed row.
    pub fn frame(&self, row: &Row, counts: &[u64]) -> Heatmap {
        let by_share = self.window.depth() > 1;
        let tiles = izip!(counts, &self.open, &self.distances).map(|tile| match tile {
            (_, 0, _) => Tile::Blocked,
            (0, ..) => Tile::Empty,
            (&count, &open, _) if by_share => Tile::Value((count as f64 / open as f64) as f32),
            (.., &distance) => Tile::Value(f32::from(distance == row.number)),
        });
        let moves = counted(row.number.into(), "move");
        let when = match self.reach.mode {
            _ if row.number == 0 => "the start".to_owned(),
            Mode::Exact => format!("after exactly {moves}"),
            Mode::Within => format!("within {moves}"),
        };
        let mut map = self.heatmap(&when, self.frame_scale(), tiles.collect());
        map.subtitle = format!(
            "{} of {} ({})",
            grouped(row.reached),
            counted(self.open_cells, "cell"),
            percent(row.percent)
        );
        let turn = (row.number as usize).checked_sub(1);
        if let Some(piece) =
            self.reach.piece.imitated().zip(turn).and_then(|(pieces, turn)| pieces.get(turn))
        {
            map.subtitle += &format!(", moving as {}", brief(&piece.to_string()));
        }
        if self.reach.mode == Mode::Exact {
            map.empty_label = "not at this move".into();
        }
        map
    }

    pub(super) fn frame_scale(&self) -> Scale {
        let depth = self.window.depth();
        if depth == 1 {
            let old =
                if self.reach.mode == Mode::Exact { "reached again" } else { "reached before" };
            return Scale::Kinds(vec![old.into(), "new".into()]);
        }
        let (low, high) =
            self.options.share_range.clone().unwrap_or(1.0 / depth as f64..=1.0).into_inner();
        Scale::Share { label: "share reached\n(log scale)".into(), low, high }
    }

    /// The picture of the distances after the rows up to `last_move`.
    pub fn distances(&self, last_move: u32) -> Heatmap {
        let tiles = self.distances.iter().zip(&self.open).map(|tile| match tile {
            (_, 0) => Tile::Blocked,
            (&UNREACHED, _) => Tile::Empty,
            (&distance, _) => Tile::Value(distance as f32),
        });
        let farthest =
            self.distances.iter().copied().filter(|&distance| distance != UNREACHED).max();
        let (what, subtitle) = match self.window.depth() {
            1 => ("distance", "The fewest moves to each cell"),
            _ => ("least distance", "The fewest moves to any cell of each square"),
        };
        let mut map =
            self.heatmap(what, self.distance_scale(farthest.unwrap_or(0)), tiles.collect());
        map.subtitle = format!("{subtitle} ({} made)", counted(last_move.into(), "move"));
        map
    }

    pub(super) fn distance_scale(&self, farthest: u32) -> Scale {
        let (low, high) = self.options.color_range.clone().unwrap_or(0..=farthest).into_inner();
        Scale::Whole { label: "moves".into(), low: low.into(), high: high.into() }
    }

    fn heatmap(&self, what: &str, scale: Scale, tiles: Vec<Tile>) -> Heatmap {
        let mut map = self.blank(self.window.layout.clone(), what, scale, tiles);
        map.note = self.notes().join(" ");
        map.marked.clone_from(&self.starts);
        map.enemies.clone_from(&self.enemies);
        map
    }

    /// A heatmap with what every picture of this run has.
    pub(super) fn blank(
        &self,
        layout: Layout,
        what: &str,
        scale: Scale,
        tiles: Vec<Tile>,
    ) -> Heatmap {
        let mut map = Heatmap::new(layout, format!("{}: {what}", self.subject()), scale, tiles);
        map.colormap = self.options.colormap;
        map.walls = self.reach.board.walls().to_vec();
        map
    }

    pub(super) fn subject(&self) -> String {
        subject(&self.reach.board, &self.reach.piece)
    }

    /// Where the run starts, what the window hides, and what is special about the board.
    pub(super) fn notes(&self) -> Vec<String> {
        let board = &self.reach.board;
        let mut notes = vec![self.start_note()];
        notes.extend(self.window.describe(board.shape()));
        if self.starts.is_empty() {
            notes.push("The start lies outside this slice.".into());
        }
        if self.window.depth() > 1 && !board.enemies().is_empty() {
            notes.push("Enemy cells are not marked in this view.".into());
        }
        notes.extend(board_notes(board, &self.window.layout));
        notes
    }

    pub(super) fn start_note(&self) -> String {
        match self.start_cells {
            1 => format!("From {}.", cell_name(&first_start(&self.reach), &self.reach.board)),
            cells => format!("From {}.", counted(cells, "cell")),
        }
    }

    pub(super) fn start_cells(&self) -> u64 {
        self.start_cells
    }

    pub(super) fn open_cells(&self) -> u64 {
        self.open_cells
    }
}

/// `knight on 8⁴`.
pub(super) fn subject(board: &Board, piece: &Piece) -> String {
    let side = if piece.color() == Color::Black { "black " } else { "" };
    let name = if piece.imitated().is_some() { "joker".into() } else { piece.to_string() };
    let place = words::board(board);
    format!("{side}{} on {}", brief(&name), brief(&place))
}

pub(super) fn board_notes(board: &Board, layout: &Layout) -> Vec<String> {
    let wrapped = board.wrapped().iter().positions(|&wraps| wraps).map(coordinate).join(", ");
    let hidden_walls = !board.walls().is_empty() && !layout.shows_walls();
    let notes = [
        (!wrapped.is_empty()).then(|| format!("The board wraps along {wrapped}.")),
        hidden_walls.then(|| "Walls are not drawn in this view.".into()),
        board.note().map(str::to_owned),
    ];
    notes.into_iter().flatten().collect()
}

/// `3,3,0`, or `d4 (3,3)` where squares have names.
fn cell_name(cell: &Cell, board: &Board) -> String {
    match (cell.coords(), board.shape().sides()) {
        (&[file, rank], [..=26, _]) => {
            format!("{}{} ({cell})", char::from(b'a' + file as u8), rank + 1)
        }
        _ => cell.to_string(),
    }
}

fn first_start(reach: &Reach) -> Cell {
    let in_sets = || reach.start_sets.iter().find_map(|set| set.iter().next());
    reach.starts.first().cloned().or_else(in_sets).unwrap_or_else(|| reach.board.shape().center())
}
