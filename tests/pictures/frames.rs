//! Which moves get a picture, and the animation, counts and page made of them.

use std::fs::{self, File};
use std::io::BufReader;

use hyperreach::formats::parse_board;
use hyperreach::render::ImageSet;
use hyperreach::{Board, Cancel, Cell, Engine, Error, Mode, Piece, Reach};
use image::AnimationDecoder;
use image::codecs::png::PngDecoder;
use itertools::Itertools;
use tempfile::TempDir;

use crate::support::{Set, asymmetric, contents, options, reach, write};

fn moves_drawn(set: &Set) -> Vec<u64> {
    set.manifest["frames"]["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|frame| frame["move"].as_u64().unwrap())
        .collect()
}

fn text(set: &Set, name: &str) -> String {
    fs::read_to_string(set.folder.path().join(name)).unwrap()
}

#[test]
fn the_animation_is_the_frames_in_order() {
    let knight_then_rook = ["knight", "rook", "(1,1,1)"].map(|piece| piece.parse().unwrap());
    let joker = Reach::new(
        "6x5x4".parse::<Board>().unwrap(),
        Piece::joker(knight_then_rook.into()).unwrap(),
    );
    for (reach, rows) in [(asymmetric(), 5), (joker, 4)] {
        let set = Set::of(reach, &options(|_| {}));
        let file = BufReader::new(File::open(set.folder.path().join("animation.png")).unwrap());
        let frames =
            PngDecoder::new(file).unwrap().apng().unwrap().into_frames().collect_frames().unwrap();
        assert_eq!(frames.len(), rows);
        for (number, frame) in frames.into_iter().enumerate() {
            assert!(
                image::DynamicImage::from(frame.into_buffer()).into_rgb8() == set.frame(number)
            );
        }
    }
}

#[test]
fn a_long_run_is_sampled_and_says_so_but_keeps_every_count_and_distance() {
    let folder = TempDir::new().unwrap();
    let reach = reach("1100", "wazir").from(Cell::new([0])).mode(Mode::Within);
    let written =
        write(folder.path(), reach, &options(|o| (o.frames, o.bare) = (6, true))).unwrap();
    let set = Set::open(folder);
    assert_eq!(moves_drawn(&set), [0, 256, 512, 768, 1024, 1100]);
    assert!(
        written.notes[0].contains("one in 256") && text(&set, "index.html").contains("one in 256")
    );
    let files = contents(set.folder.path());
    assert_eq!(
        files.keys().filter(|name| name.starts_with("move-")).next_tuple(),
        Some((&"move-0000.png".into(), &"move-0256.png".into()))
    );
    assert_eq!(text(&set, "counts.csv").lines().count(), 1 + 1101);
    assert_eq!(set.manifest["distance"]["scale"]["high"], 1099);
}

#[test]
fn at_most_two_hundred_frames_are_written_unless_more_are_asked_for() {
    let frames = |choose: fn(&mut _)| {
        let mut options = options(|o| (o.bare, o.cell_size) = (true, Some(1)));
        choose(&mut options);
        moves_drawn(&Set::of(reach("4x4", "knight").moves(200), &options)).len()
    };
    assert_eq!((frames(|_| {}), frames(|o| o.frames = 201)), (101, 201));
}

#[test]
fn a_cancelled_run_leaves_a_whole_set_of_the_moves_finished() {
    let (folder, cancel) = (TempDir::new().unwrap(), Cancel::default());
    let reach = asymmetric().engine(Engine::default().cancel_on(cancel.clone()));
    let (reach, mut images) =
        ImageSet::prepare(&folder, reach, &options(|o| o.every_section = true)).unwrap();
    let mut run = reach.start().unwrap();
    for _ in 0..2 {
        let row = run.next().unwrap().unwrap();
        images.record(&mut run, &row).unwrap();
    }
    cancel.cancel();
    assert!(matches!(run.next(), Some(Err(Error::Cancelled))));
    let written = images.finish(&mut run).unwrap();

    let set = Set::open(folder);
    assert_eq!(
        (moves_drawn(&set), &set.manifest["run"]["interrupted"]),
        (vec![0, 1], &true.into())
    );
    assert_eq!(contents(set.folder.path()).len(), written.files);
    let finished = Set::of(asymmetric().moves(1), &options(|_| {}));
    assert!(set.image("distance.png") == finished.image("distance.png"));
}

#[test]
fn a_row_that_is_skipped_is_an_error_and_not_a_wrong_distance() {
    let folder = TempDir::new().unwrap();
    let (reach, mut images) = ImageSet::prepare(&folder, asymmetric(), &options(|_| {})).unwrap();
    let mut run = reach.start().unwrap();
    let second = run.nth(1).unwrap().unwrap();
    assert!(matches!(images.record(&mut run, &second), Err(Error::Input(_))));
}

#[test]
fn the_page_links_only_to_its_own_files_and_keeps_a_boards_text_as_text() {
    let board =
        parse_board("format = 1\nname = '<i>a'\nnote = '<script>b</script>'\nshape = '4x4x2'")
            .unwrap();
    let set =
        Set::of(Reach::new(board, "rook".parse().unwrap()), &options(|o| o.every_section = true));
    let page = text(&set, "index.html");
    assert!(page.contains("&lt;i&gt;a") && !page.contains("<i>") && !page.contains("<script>b"));
    assert!(roxmltree::Document::parse(&text(&set, "reach.svg")).is_ok());

    let after =
        |attribute| page.split(attribute).skip(1).filter_map(|rest: &str| rest.split('"').next());
    let links = after("src=\"").chain(after("href=\"")).filter(|link| *link != "data:,");
    let files = contents(set.folder.path())
        .into_keys()
        .filter(|name| name != "index.html" && name != "sections/");
    assert_eq!(links.sorted().dedup().collect_vec(), files.collect_vec());
}
