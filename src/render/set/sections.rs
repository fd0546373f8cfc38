//! A run's distances in every section.

use std::sync::Arc;

use crate::grid::Area;
use crate::render::album::Album;
use crate::render::field::{Pick, Summary};
use crate::render::{Heatmap, Scene, Tile};
use crate::{CellSet, Result, Run};

/// The bytes of the sets that are made to mark the obstacles.
pub(super) fn bytes(scene: &Scene) -> u64 {
    let board = &scene.reach.board;
    let obstacles = [&board.blocked_for(&scene.reach.piece), board.enemies()].map(Area::is_empty);
    obstacles.iter().filter(|&&none| !none).count() as u64 * board.shape().cells().div_ceil(8)
}

pub(super) fn write(scene: &Scene, run: &mut Run, album: &mut Album) -> Result<()> {
    let Some(sections) = &album.sections else { return Ok(()) };
    let (board, cancel) = (&scene.reach.board, scene.reach.engine.cancel());
    let shape = board.shape();
    let distances = run.distances()?;
    let listed = |area: &Area| (!area.is_empty()).then(|| area.to_set(shape)).transpose();
    let (blocked, enemies) =
        (listed(&board.blocked_for(&scene.reach.piece))?, listed(board.enemies())?);
    let scale = scene.distance_scale(0, distances.max());
    sections.write(shape, &Arc::clone(&album.folder), &mut album.workers, |window, caption| {
        let tiles_of = |set: &Option<CellSet>| -> Result<Vec<usize>> {
            let Some(mut set) = set.as_ref() else { return Ok(Vec::new()) };
            Ok(Summary::of(&mut set, &window.view, cancel)?.filled().collect())
        };
        let summary = Summary::of(&mut &distances, &window.view, cancel)?;
        let mut tiles: Vec<_> = summary.tiles(Pick::Least).collect();
        tiles_of(&blocked)?.into_iter().for_each(|tile| tiles[tile] = Tile::Blocked);
        let heading = scene.setting.heading("distance", caption);
        Ok(Heatmap {
            note: [vec![scene.start_note()], scene.setting.notes(window)].concat().join(" "),
            marked: summary.filled().filter(|&tile| tiles[tile] == Tile::Value(0.0)).collect(),
            enemies: tiles_of(&enemies)?,
            target: scene.reach.target.as_ref().and_then(|cell| window.tile_of(cell)),
            route: scene.route.iter().map(|cell| window.tile_of(cell)).collect(),
            ..scene.setting.picture(window, heading, scale.clone(), tiles)
        })
    })
}
