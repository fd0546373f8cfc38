//! Follows a long job move by move, and has another thread cancel it after a second.

use std::thread;
use std::time::Duration;

use hyperreach::{Board, Cancel, Engine, Error, Mode, Reach};

fn main() -> hyperreach::Result<()> {
    let cancel = Cancel::new();
    let run = Reach::new("200^4".parse::<Board>()?, "knight".parse()?)
        .mode(Mode::Within)
        .engine(Engine::default().cancel_on(cancel.clone()))
        .start()?;
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(1));
        cancel.cancel();
    });

    println!("running on {}", run.backend());
    for row in run {
        match row {
            Ok(row) => println!("move {}: {} cells", row.number, row.reached),
            Err(Error::Cancelled) => println!("cancelled; the rows above stand"),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
