//! The distances in every section of a board, each as its own numbered file.

use std::sync::Arc;

use itertools::Itertools;

use crate::grid::Area;
use crate::output::PendingFolder;
use crate::render::heatmap::{Axis, Layout, Tile};
use crate::render::scene::board_notes;
use crate::render::window::{chosen_axes, place};
use crate::render::words::grouped;
use crate::render::{ImageOptions, Scene, Workers};
use crate::{Error, Result, Run, Shape};

pub(super) struct Sections {
    pub layout: Layout,
    /// The board with the shown axes collapsed: a cell for each section, in the files' order.
    places: Shape,
}

impl Sections {
    pub fn plan(shape: &Shape, options: &ImageOptions) -> Result<Self> {
        let axes = chosen_axes(shape, options)?
            .unwrap_or_else(|| Axis::all_of(shape).into_iter().take(2).collect());
        let mut sides = shape.sides().to_vec();
        axes.iter().for_each(|axis| sides[axis.number] = 1);
        let places = Shape::new(sides)?;
        if places.cells() > options.max_sections {
            return Err(Error::Limit(format!(
                "{shape} has {} sections, and the limit is {} files; show more --axes in each, or raise --max-sections",
                grouped(places.cells()),
                grouped(options.max_sections)
            )));
        }
        Ok(Self { layout: Layout::new(axes, options.cell_size, options.bare)?, places })
    }

    pub fn count(&self) -> u64 {
        self.places.cells()
    }

    pub fn name(&self, section: u64) -> String {
        let digits = (self.count() - 1).to_string().len().max(3);
        format!("sections/{section:0digits$}.png")
    }

    pub fn write(
        &self,
        scene: &Scene,
        run: &mut Run,
        folder: &Arc<PendingFolder>,
        workers: &mut Workers,
    ) -> Result<()> {
        let (board, cancel) = (&scene.reach.board, scene.reach.engine.cancel());
        let shape = board.shape();
        let distances = run.distances()?;
        let listed = |area: &Area| (!area.is_empty()).then(|| area.to_set(shape)).transpose();
        let (blocked, enemies) =
            (listed(&board.blocked_for(&scene.reach.piece))?, listed(board.enemies())?);
        let scale = scene.distance_scale(distances.max());
        let note =
            [scene.start_note()].into_iter().chain(board_notes(board, &self.layout)).join(" ");
        let offsets = self.offsets(shape);

        for section in 0..self.count() {
            cancel.check()?;
            let corner = self.places.cell_at(section);
            let first = shape.index_of(corner.coords());
            let cells = || offsets.iter().map(|offset| first + offset);
            let tiles = cells().map(|cell| match distances.at(cell) {
                Some(distance) => Tile::Value(distance as f32),
                None if blocked.as_ref().is_some_and(|set| set.get(cell)) => Tile::Blocked,
                None => Tile::Empty,
            });
            let mut map =
                scene.blank(self.layout.clone(), "distance", scale.clone(), tiles.collect());
            let fixed = corner
                .coords()
                .iter()
                .copied()
                .enumerate()
                .filter(|&(axis, _)| self.places.sides()[axis] > 1);
            map.subtitle =
                format!("Section {section}: {}", place(fixed)).trim_end_matches(": ").into();
            map.note.clone_from(&note);
            map.marked = map.tiles.iter().positions(|&tile| tile == Tile::Value(0.0)).collect();
            map.enemies =
                enemies.iter().flat_map(|set| cells().positions(|cell| set.get(cell))).collect();
            let (folder, name) = (Arc::clone(folder), self.name(section));
            workers.spawn(move || folder.add(&name, map.png()))?;
        }
        Ok(())
    }

    /// How far each tile's cell lies from its section's first, in the board's flat order.
    fn offsets(&self, shape: &Shape) -> Vec<u64> {
        self.layout.axes.iter().fold(vec![0], |faster, axis| {
            let stride: u64 = shape.sides()[..axis.number].iter().product();
            let steps = (0..axis.length() as u64).map(|step| step * stride);
            steps.cartesian_product(faster).map(|(a, b)| a + b).collect()
        })
    }
}
