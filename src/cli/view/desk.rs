//! The question that the page has open, and the work on it. A new question cancels the last.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hyperreach::formats::builtin_board;
use hyperreach::render::{Explorer, ImageOptions};
use hyperreach::{Cancel, Engine, Error, Reach, Result, Shape};
use serde::Deserialize;

use crate::cli::failure::one_line;
use crate::cli::typed::Typed;

/// The options that give a board, and those that give a piece. Some of each stand for the other.
const BOARDS: &[&str] = &["board", "fen", "blocked", "enemies", "from-file"];
const PIECES: &[&str] = &["piece", "mask", "mask-origin", "imitate"];

/// What the page has changed of the command line. It names no file.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    board: Option<String>,
    piece: Option<String>,
    from: Option<String>,
    /// Besides those of the command line.
    blocked: Option<String>,
    moves: Option<String>,
    backend: Option<String>,
}

pub enum Subject {
    Job { typed: Typed, symmetry: bool },
    Array(PathBuf),
}

/// A question that has been understood.
struct Session {
    question: Question,
    cancel: Cancel,
    engine: Engine,
    reach: Option<Reach>,
    options: ImageOptions,
}

pub struct Desk {
    subject: Subject,
    engine: Engine,
    latest: Mutex<Arc<Session>>,
    /// Held during all work, so that two questions never hold memory at once.
    work: Mutex<Option<(Arc<Session>, Explorer)>>,
}

impl Subject {
    /// The knight on 8^4, but for what was typed.
    pub fn job(mut typed: Typed, symmetry: bool) -> Self {
        let has_board = typed.has(&["board", "fen", "from-file"])
            || typed.parse().is_ok_and(|args| !args.files().is_empty());
        if !has_board {
            typed.add("board", "8^4");
        }
        Self::Job { typed, symmetry }
    }

    fn understand(&self, question: &Question, engine: &Engine) -> Result<Session> {
        let (cancel, mut options) = (Cancel::new(), ImageOptions::default());
        let mut engine = engine.clone().cancel_on(cancel.clone());
        let reach = match self {
            Self::Array(_) if *question != Question::default() => {
                return Err(Error::Input("an array has no board or piece to change".into()));
            }
            Self::Array(path) => {
                options.arguments = vec!["draw".into(), path.display().to_string()];
                None
            }
            Self::Job { typed, symmetry } => {
                if let Some(name) = &question.backend {
                    engine = engine.backend(name.parse()?);
                }
                let (reach, typed) = read(typed, question, &engine)?;
                options.arguments = typed.as_reach();
                Some(reach.engine(engine.clone()).symmetry(*symmetry).bounded()?)
            }
        };
        Ok(Session { question: question.clone(), cancel, engine, reach, options })
    }
}

/// The job, and the options that ask for it.
fn read(started: &Typed, question: &Question, engine: &Engine) -> Result<(Reach, Typed)> {
    let parse = |typed: &Typed| typed.parse().map_err(|error| Error::Input(one_line(&error)));
    let mut typed = started.clone();
    if let Some(board) = &question.board {
        if let (Err(why), Err(_)) = (board.parse::<Shape>(), builtin_board(board)) {
            return Err(Error::Input(format!(
                "{why}. A shape or a built-in board goes here, and no file"
            )));
        }
        typed.remove(&[BOARDS, &["wrap", "letters", "forward", "from", "to"]].concat());
    }
    let Question { board, piece, from, blocked, moves, .. } = question;
    let changes: [(_, _, &[&str]); 5] = [
        ("board", board, &[]),
        ("piece", piece, PIECES),
        ("from", from, &["from", "from-file"]),
        ("blocked", blocked, &[]),
        ("moves", moves, &["moves"]),
    ];
    for (flag, value, replaced) in changes {
        if let Some(value) = value {
            typed.remove(replaced);
            if !value.trim().is_empty() {
                typed.add(flag, value);
            }
        }
    }
    let (args, first) = (parse(&typed)?, parse(started)?);
    if args.files().iter().any(|file| !first.files().contains(file)) {
        return Err(Error::Input(
            "write cells here, like c2,b3 or 2,2,3; a page cannot name a file".into(),
        ));
    }
    match args.read_on(engine) {
        // With no piece named, and none on the start cell, the knight moves.
        Err(Error::Input(_)) if !typed.has(PIECES) && !typed.has(&["fen"]) => {
            typed.add("piece", "knight");
            Ok((parse(&typed)?.read_on(engine)?.0, typed))
        }
        read => Ok((read?.0, typed)),
    }
}

impl Desk {
    /// Refuses a command line that is wrong, before anything is served.
    pub fn new(subject: Subject, engine: Engine) -> Result<Self> {
        let first = subject.understand(&Question::default(), &engine)?;
        match (&subject, &first.reach) {
            (Subject::Array(path), _) => drop(Explorer::of_array(path, &first.options, &engine)?),
            (_, reach) => reach.iter().try_for_each(|reach| reach.likely_last_move().map(drop))?,
        }
        Ok(Self { subject, engine, latest: Mutex::new(Arc::new(first)), work: Mutex::default() })
    }

    /// A question that is not understood cancels nothing.
    pub fn answer<T>(
        &self,
        question: &Question,
        work: impl FnOnce(&mut Explorer) -> Result<T>,
    ) -> Result<T> {
        let session = {
            let mut latest = lock(&self.latest);
            if latest.question != *question {
                let next = Arc::new(self.subject.understand(question, &self.engine)?);
                std::mem::replace(&mut *latest, next).cancel.cancel();
            }
            Arc::clone(&latest)
        };
        let mut held = lock(&self.work);
        if session.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let explorer = match held.take().filter(|(of, _)| Arc::ptr_eq(of, &session)) {
            Some((_, explorer)) => explorer,
            None => self.open(&session)?,
        };
        work(&mut held.insert((session, explorer)).1)
    }

    fn open(&self, session: &Session) -> Result<Explorer> {
        match (&self.subject, session.reach.clone()) {
            (Subject::Array(path), _) => {
                Explorer::of_array(path, &session.options, &session.engine)
            }
            (_, reach) => Explorer::of_job(reach.expect("a job has one"), &session.options),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
