//! A long run records its distances and is not projected move by move. Its pictures are the same.

use hyperreach::render::{ImageOptions, ImageSet};
use hyperreach::{Board, Cancel, Cell, CellSet, Engine, Error, Mode, Reach};
use tempfile::TempDir;

use crate::support::{Set, every_cell, numbers, options, reference};

const SIDES: [u64; 2] = [70, 61];

/// One winding path, of some 2,200 moves.
fn maze() -> Reach {
    let board: Board = "70x61".parse().unwrap();
    let mut blocked = CellSet::empty(board.shape()).unwrap();
    let is_wall = |cell: &Cell| matches!(*cell.coords(), [x, y] if y % 2 == 1 && x != [69, 0][y as usize / 2 % 2]);
    every_cell(&SIDES).filter(is_wall).for_each(|cell| blocked.insert(&cell).unwrap());
    Reach::new(board.with_blocked(blocked).unwrap(), "wazir".parse().unwrap())
        .from(Cell::new([0, 0]))
}

fn small() -> ImageOptions {
    options(|o| (o.frames, o.bare, o.cell_size, o.save_view) = (12, true, Some(1), true))
}

/// Checks the distances and every frame against the reference's run of as many moves.
fn check(set: &Set, reach: Reach) {
    let last = set.manifest["run"]["last_move"].as_u64().unwrap();
    let (rows, distances) = reference(reach.moves(last as u32));
    let expected = distances.iter().map(|distance| distance.map(f64::from));
    assert!(numbers(&set.folder.path().join("distance.npy")).into_iter().eq(expected));
    let frames = set.manifest["frames"]["moves"].as_array().unwrap();
    assert_eq!(frames.last().unwrap()["move"], last);
    let kinds = set.palette("frames");
    for frame in frames {
        let (number, image) =
            (frame["move"].as_u64().unwrap(), set.image(frame["file"].as_str().unwrap()));
        for cell in every_cell(&SIDES) {
            let found = image.get_pixel(cell.coords()[0] as u32, 60 - cell.coords()[1] as u32).0;
            let is_new = distances.get(&cell) == Some(number as u32);
            let expected = rows[number as usize].contains(&cell).then_some(usize::from(is_new));
            assert_eq!(
                kinds.iter().position(|&kind| kind == found),
                expected,
                "{cell} at {number}"
            );
        }
    }
}

#[test]
fn a_mazes_pictures_are_the_references() {
    for reach in [maze(), maze().mode(Mode::Within), maze().moves(5000)] {
        check(&Set::of(reach.clone(), &small()), reach);
    }
}

#[test]
fn its_mean_distances_are_the_references() {
    let set =
        Set::of(maze(), &options(|o| (o.frames, o.axes, o.save_view) = (0, Some(vec![1]), true)));
    let distances: Vec<_> = reference(maze()).1.iter().collect();
    let means = distances.chunks(70).map(|rank| {
        let reached = || rank.iter().flatten();
        Some(f64::from(reached().sum::<u32>()) / reached().count() as f64)
    });
    assert!(numbers(&set.folder.path().join("distance-mean.npy")).into_iter().eq(means));
}

#[test]
fn a_long_run_that_is_cancelled_leaves_true_pictures() {
    let (folder, cancel) = (TempDir::new().unwrap(), Cancel::default());
    let reach = maze().engine(Engine::default().cancel_on(cancel.clone()));
    let (reach, mut images) = ImageSet::prepare(&folder, reach, &small()).unwrap();
    let mut run = reach.start().unwrap();
    for _ in 0..900 {
        let row = run.next().unwrap().unwrap();
        images.record(&mut run, &row).unwrap();
    }
    cancel.cancel();
    assert!(matches!(run.next(), Some(Err(Error::Cancelled))));
    assert!(images.finish(&mut run).unwrap().notes[0].contains("interrupted"));
    check(&Set::open(folder), maze());
}
