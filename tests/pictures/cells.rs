//! Each cell is drawn in its place and in its colour.

use hyperreach::formats::open_board;
use hyperreach::render::Colormap;
use hyperreach::{BackendKind, Board, Cell, CellSet, Engine, Mode, Reach};
use image::RgbImage;
use itertools::Itertools;

use crate::support::{Color, Set, asymmetric, contents, every_cell, options, reach, reference};

const SIDES: [u64; 5] = [7, 5, 3, 4, 2];
const WHITE: Color = [255; 3];

/// A bare picture of one pixel to a cell, less the white gaps, with its rows from the bottom up.
fn without_gaps(image: &RgbImage) -> Vec<Vec<Color>> {
    let rows = image
        .rows()
        .rev()
        .map(|row| row.map(|pixel| pixel.0).filter(|&color| color != WHITE).collect_vec());
    rows.filter(|row| !row.is_empty()).collect()
}

/// Holds every cell of every picture to the reference, wherever `look` finds it.
fn check_cells(set: &Set, reach: Reach, look: impl Fn(&RgbImage, &str) -> Vec<Color>) {
    let (rows, distances) = reference(reach);
    let (empty, kinds, by_distance) =
        (set.color("not_reached"), set.palette("frames"), set.palette("distance"));
    assert!([&[empty][..], &by_distance].concat().iter().all_unique() && kinds[0] != kinds[1]);

    for (number, cells) in rows.iter().enumerate() {
        for (cell, found) in every_cell(&SIDES).zip_eq(look(&set.frame(number), "frames")) {
            let is_new = distances.get(&cell) == Some(number as u32);
            let expected = if cells.contains(&cell) { kinds[usize::from(is_new)] } else { empty };
            assert_eq!(found, expected, "cell {cell} at move {number}");
        }
    }
    for (cell, found) in every_cell(&SIDES).zip_eq(look(&set.image("distance.png"), "distance")) {
        let expected =
            distances.get(&cell).map_or(empty, |distance| by_distance[distance as usize]);
        assert_eq!(found, expected, "the distance of {cell}");
    }
}

#[test]
fn even_axes_run_right_and_odd_axes_up_with_the_first_two_innermost() {
    let set = Set::of(asymmetric(), &options(|o| (o.bare, o.cell_size) = (true, Some(1))));
    check_cells(&set, asymmetric(), |image, _| {
        let rows = without_gaps(image);
        assert_eq!((rows[0].len(), rows.len()), (7 * 3 * 2, 5 * 4));
        let color = |cell: Cell| {
            let x = cell.coords().iter().map(|&x| x as usize).collect_vec();
            rows[x[1] + 5 * x[3]][x[0] + 7 * (x[2] + 3 * x[4])]
        };
        every_cell(&SIDES).map(color).collect()
    });
}

#[test]
fn labelled_pictures_have_each_cell_where_the_manifest_says() {
    for mode in [Mode::Exact, Mode::Within] {
        let set = Set::of(asymmetric().mode(mode), &options(|_| {}));
        check_cells(&set, asymmetric().mode(mode), |image, of| {
            every_cell(&SIDES).map(|cell| set.sample(image, of, &cell)).collect()
        });
    }
}

#[test]
fn panels_are_set_in_rows_from_the_top_left() {
    let reach = reach("2x2x6", "wazir").from(Cell::new([0, 0, 4])).moves(0);
    let set = Set::of(reach, &options(|o| (o.bare, o.cell_size) = (true, Some(1))));
    let rows = without_gaps(&set.frame(0));
    assert_eq!((rows[0].len(), rows.len()), (6, 4));
    assert_eq!(
        rows.concat().iter().positions(|&color| color != set.color("not_reached")).collect_vec(),
        [2]
    );
}

#[test]
fn the_three_back_ends_give_identical_files() {
    for view in ["sections", "slice", "density"] {
        let files = [BackendKind::Reference, BackendKind::Cpu, BackendKind::Gpu].map(|kind| {
            let reach = asymmetric().engine(Engine::default().backend(kind));
            let set = Set::of(reach, &options(|o| o.view = Some(view.parse().unwrap())));
            assert_eq!(set.manifest["run"]["backend"], kind.to_string());
            let mut files = contents(set.folder.path());
            files.remove("manifest.json");
            files
        });
        assert!(files.iter().all_equal(), "{view}");
    }
}

#[test]
fn only_the_start_is_marked() {
    let set = Set::of(asymmetric(), &options(|_| {}));
    for (image, of) in [(set.frame(3), "frames"), (set.image("distance.png"), "distance")] {
        let is_framed = |cell: &Cell| {
            let [x, y] = set.corner(of, cell);
            image.get_pixel(x, y).0 != set.sample(&image, of, cell)
        };
        assert_eq!(
            every_cell(&SIDES).filter(is_framed).collect_vec(),
            [Cell::new([1, 3, 0, 2, 1])]
        );
    }
}

#[test]
fn blocked_and_unreached_cells_stand_apart_from_every_colour_map() {
    let board: Board = "300".parse().unwrap();
    let mut blocked = CellSet::empty(board.shape()).unwrap();
    blocked.insert(&Cell::new([298])).unwrap();
    let reach = Reach::new(board.with_blocked(blocked).unwrap(), "wazir".parse().unwrap())
        .from(Cell::new([0]));
    for colormap in
        [Colormap::Viridis, Colormap::Cividis, Colormap::Plasma, Colormap::Magma, Colormap::Inferno]
    {
        let set = Set::of(
            reach.clone(),
            &options(|o| (o.bare, o.frames, o.colormap) = (true, 0, colormap)),
        );
        let image = set.image("distance.png");
        let colors =
            every_cell(&[300]).map(|cell| set.sample(&image, "distance", &cell)).collect_vec();
        assert_eq!(colors[298..], [set.color("blocked"), set.color("not_reached")]);
        for (reached, special) in colors[..298].iter().cartesian_product(&colors[298..]) {
            let apart = reached.iter().zip(special).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(apart > Some(70), "{colormap}: {reached:?} is like {special:?}");
        }
    }
}

#[test]
fn a_wall_is_drawn_along_its_edges_and_not_across_its_gap() {
    let reach = Reach::new(open_board("fibonacci-7").unwrap(), "rook".parse().unwrap())
        .from(Cell::new([0, 0]))
        .moves(0);
    let set = Set::of(reach, &options(|o| (o.bare, o.cell_size) = (true, Some(20))));
    let image = set.frame(0);
    let is_walled = |file: &u32| image.get_pixel(20 * file + 10, 100).0 != set.color("not_reached");
    assert_eq!((0..10).filter(is_walled).collect_vec(), [0, 1, 2, 3, 6, 7, 8, 9]);
}

#[test]
fn the_pieces_move_is_drawn_unmirrored() {
    let mut mask = CellSet::empty(&"5x5".parse().unwrap()).unwrap();
    mask.insert(&Cell::new([3, 4])).unwrap();
    let piece = hyperreach::Piece::from_mask(&mask, None).unwrap();
    let set =
        Set::of(Reach::new("8x8".parse::<Board>().unwrap(), piece), &options(|o| o.bare = true));
    let image = set.image("piece.png");
    let side = image.width() / 5;
    let is_move =
        |&(x, y): &(u32, u32)| image.get_pixel(x * side, y * side).0 != set.color("not_reached");
    assert_eq!((0..5).cartesian_product(0..5).filter(is_move).collect_vec(), [(3, 0)]);
}

#[test]
fn a_fixed_colour_range_gives_a_distance_the_same_colour_in_every_run() {
    let color_of_two = |moves, range: Option<_>| {
        let reach = reach("12", "wazir").from(Cell::new([0])).moves(moves);
        let set =
            Set::of(reach, &options(|o| (o.bare, o.frames, o.color_range) = (true, 0, range)));
        set.sample(&set.image("distance.png"), "distance", &Cell::new([2]))
    };
    assert_eq!(color_of_two(3, Some(0..=5)), color_of_two(9, Some(0..=5)));
    assert_ne!(color_of_two(3, None), color_of_two(9, None));
}
