//! Writes the pictures of a knight on a 4-D board: `cargo run --example heatmap -- FOLDER`.

use hyperreach::render::{Colormap, ImageOptions, ImageSet};
use hyperreach::{Board, Mode, Reach};

fn main() -> hyperreach::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or_else(|| "knight-4d".into());
    let reach = Reach::new("8^4".parse::<Board>()?, "knight".parse()?).mode(Mode::Within);
    let mut options = ImageOptions::default();
    options.colormap = Colormap::Magma;

    let (reach, mut images) = ImageSet::prepare(folder, reach, &options)?;
    let mut run = reach.start()?;
    while let Some(row) = run.next() {
        images.record(&mut run, &row?)?;
    }
    println!("open {}", images.finish(&mut run)?.index.display());
    Ok(())
}
