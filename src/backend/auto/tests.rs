//! What `Auto` chooses, from figures that are measured and from figures that are made up.

use std::fs;
use std::path::Path;

use super::*;
use crate::backend::gpu::tests::faults::{self, Fault};
use crate::backend::{Backend, BackendKind, Opened, Terrain};
use crate::board::Board;

/// An engine that weighs even a software adapter, and keeps its cache in `folder`.
fn engine_in(folder: &Path) -> Engine {
    let mut engine = Engine::default().threads(2);
    (engine.cache, engine.tuning.weighs_software) = (Cache::at(Some(folder.into())), true);
    engine
}

/// Opens a back end for so many knight's moves, and gives the design and threads of its gather.
fn open(engine: &Engine, board: &str, moves: u64) -> Result<(Opened, Option<(Kernel, u64)>)> {
    let board: Board = board.parse()?;
    let rule = board.rule(&"knight".parse()?)?;
    engine.open(board.shape(), Work::of(&rule, moves), |backend: &mut dyn Backend| {
        let id = backend.prepare(&rule, Terrain::default(), false)?;
        let gather = backend.outline(id)?.passes.remove(0);
        Ok(gather.design.zip(gather.threads))
    })
}

/// Figures for an adapter whose table design is `times` as fast as the CPU, and which marches
/// twice as fast again with 256 threads.
fn made_up(times: f64) -> Checkup {
    let trial = |piece: &str, design, threads, speed: f64| Trial {
        piece: piece.into(),
        board: "32^6".into(),
        design,
        threads,
        cells_per_second: speed * if piece == "knight" { 1e10 } else { 2e9 },
    };
    let trials = vec![
        trial("knight", None, 2, 1.0),
        trial("queen", None, 2, 1.0),
        trial("knight", Some(Kernel::Table), 128, times),
        trial("queen", Some(Kernel::Table), 128, times),
        trial("knight", Some(Kernel::Generated), 128, 1.5 * times),
        trial("knight", Some(Kernel::Marching), 256, 2.0 * times),
        trial("queen", Some(Kernel::Generated), 128, 2.0 * times),
    ];
    Checkup { trials, open_seconds: 0.5, compile_seconds: 0.2, ..Checkup::default() }
}

fn adapter() -> Adapter {
    Engine::default().device().unwrap().about.clone()
}

fn only_file(folder: &Path) -> std::path::PathBuf {
    let mut files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.next().filter(|_| files.next().is_none()).expect("one file")
}

#[test]
fn auto_looks_for_a_gpu_only_when_the_job_is_long() {
    // Looking for this adapter is an error, so success shows that nothing looked.
    let engine = Engine::default().adapter("no such adapter").threads(2);
    assert_eq!(open(&engine, "16^6", 20).unwrap().0.kind, BackendKind::Cpu);
    assert!(matches!(open(&engine, "32^6", 34), Err(Error::Input(_))));
}

#[test]
fn auto_never_weighs_a_software_adapter() {
    let (folder, adapter) = (tempfile::tempdir().unwrap(), adapter());
    let mut engine = engine_in(folder.path());
    engine.tuning.weighs_software = false;
    engine.cache.keep(&adapter, &made_up(100.0));
    let expected = if adapter.software { BackendKind::Cpu } else { BackendKind::Gpu };
    assert_eq!(open(&engine, "32^6", 34).unwrap().0.kind, expected);
}

#[test]
fn back_end_design_and_workgroup_size_follow_the_kept_figures() {
    let (folder, adapter) = (tempfile::tempdir().unwrap(), adapter());
    for (times, moves, expected) in [
        (0.3, 34, None),
        (100.0, 34, Some((Kernel::Table, 128))),
        (100.0, 3400, Some((Kernel::Marching, 256))),
        (3.0, 34, Some((Kernel::Marching, 256))),
    ] {
        engine_in(folder.path()).cache.keep(&adapter, &made_up(times));
        let (opened, design) = open(&engine_in(folder.path()), "32^6", moves).unwrap();
        assert_eq!((opened.note, design), (None, expected), "{times} times, {moves} moves");
    }
}

#[test]
fn an_adapter_is_measured_once_and_again_if_its_file_is_spoilt() {
    let folder = tempfile::tempdir().unwrap();
    let first = engine_in(folder.path());
    assert_eq!(open(&first, "32^6", 34).unwrap().0.note, None);
    let (file, adapter) = (only_file(folder.path()), adapter());
    let find = || engine_in(folder.path()).cache.find(&adapter);
    let measured = find().unwrap();
    assert_eq!((&measured.failure, measured.trials.len()), (&None, 9));
    let has_clock = first.device().unwrap().has_timestamps();
    for kernel in ["slide", "sweep"] {
        assert_eq!(measured.kernel_seconds.get(kernel).is_some_and(|&time| time > 0.0), has_clock);
    }

    let text = fs::read_to_string(&file).unwrap();
    open(&engine_in(folder.path()), "32^6", 34).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    let newer_driver = Adapter { driver: "newer".into(), ..adapter.clone() };
    assert_eq!(first.cache.find(&newer_driver), None);
    for spoilt in [
        String::new(),
        text[..text.len() / 2].into(),
        text.replace("queen", "rook"),
        text.replace("\"threads\": 128", "\"threads\": 0"),
        text.replace("\"cells_per_second\": ", "\"cells_per_second\": -"),
        text.replace(env!("CARGO_PKG_VERSION"), "0.0.0"),
    ] {
        fs::write(&file, &spoilt).unwrap();
        assert_eq!(find(), None, "{spoilt}");
    }
}

#[test]
fn a_cache_that_cannot_be_written_does_no_harm() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (engine, adapter) = (engine_in(&file.path().join("below a file")), adapter());
    assert_eq!(engine.cache.find(&adapter), None);
    engine.cache.keep(&adapter, &made_up(100.0));
    assert_eq!(open(&engine.clone(), "32^6", 34).unwrap().0.kind, BackendKind::Gpu);
}

#[test]
fn an_adapter_that_fails_the_check_is_not_used_and_a_note_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let miscompiled = Fault::Miscompile { from: "class0_in1 = class0_in2;", to: "" };
    let (first, _) = faults::with(miscompiled, || open(&engine_in(folder.path()), "32^6", 34));
    for (opened, _) in [first.unwrap(), open(&engine_in(folder.path()), "32^6", 34).unwrap()] {
        let note = opened.note.unwrap();
        assert_eq!(opened.kind, BackendKind::Cpu);
        assert!(
            note.contains("did not pass its check: the marching design moves a knight"),
            "{note}"
        );
    }
    let asked_for = engine_in(folder.path()).backend(BackendKind::Gpu);
    assert!(matches!(open(&asked_for, "8x8", 1), Err(Error::Device(_))));
}

#[test]
fn a_board_too_large_for_the_gpu_is_refused_there_and_falls_to_the_cpu_with_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = engine_in(folder.path());
    engine.tuning.gpu.memory_bytes = Some(1 << 20);
    engine.cache.keep(&adapter(), &made_up(100.0));
    let two_planes = |engine: &Engine| {
        engine.open(&"16^6".parse().unwrap(), Work(1e6), |backend| {
            let _ = [backend.plane(), backend.plane()];
            backend.allocate(0)
        })
    };
    let refusal = two_planes(&engine.clone().backend(BackendKind::Gpu)).err().unwrap();
    assert!(refusal.to_string().starts_with("this needs 4.0 MiB of memory, and 1.0 MiB is"));
    let (opened, ()) = two_planes(&engine).unwrap();
    assert_eq!(opened.kind, BackendKind::Cpu);
    assert!(opened.note.unwrap().starts_with("the board is too large for the GPU"));
}
