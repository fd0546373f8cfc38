//! The public API of 29c82e2, written by `scripts/list_api.py`. Never edit it: a line that stops
//! compiling is a user's program that would.

#![expect(dead_code, reason = "it is compiled, never run")]
#![expect(clippy::all, reason = "it is generated")]

use hyperreach as h;

// Adapter
const _: () = { fn f(it: &h::Adapter) -> &String { match it { h::Adapter { name: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &String { match it { h::Adapter { api: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &String { match it { h::Adapter { kind: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &String { match it { h::Adapter { driver: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &bool { match it { h::Adapter { software: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &Option<u64> { match it { h::Adapter { memory_bytes: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &u64 { match it { h::Adapter { max_binding_bytes: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &u32 { match it { h::Adapter { max_workgroups: x, .. } => x, } } };
const _: () = { fn f(it: &h::Adapter) -> &u32 { match it { h::Adapter { workgroup_bytes: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Adapter>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::Adapter>() } };

// BackendKind
const _: () = { fn f() -> h::BackendKind { h::BackendKind::Auto {  } } };
const _: () = { fn f() -> h::BackendKind { h::BackendKind::Gpu {  } } };
const _: () = { fn f() -> h::BackendKind { h::BackendKind::Cpu {  } } };
const _: () = { fn f() -> h::BackendKind { h::BackendKind::Reference {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::BackendKind>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::BackendKind>() } };

// Board
const _: () = { fn f(shape: h::Shape) -> h::Board { h::Board::new(shape) } };
const _: () = { fn f(it: &h::Board) -> &h::Shape { h::Board::shape(it) } };
const _: () = { fn f(it: &h::Board) -> Option<&str> { h::Board::name(it) } };
const _: () = { fn f(it: &h::Board) -> Option<&str> { h::Board::note(it) } };
const _: () = { fn f(it: &h::Board) -> &[bool] { h::Board::wrapped(it) } };
const _: () = { fn f(it: h::Board, axes: &[usize]) -> h::Result<h::Board> { h::Board::with_wrap(it, axes) } };
const _: () = { fn f(it: h::Board, cells: h::CellSet) -> h::Result<h::Board> { h::Board::with_blocked(it, cells) } };
const _: () = { fn f(it: h::Board, cells: h::CellSet) -> h::Result<h::Board> { h::Board::with_enemies(it, cells) } };
const _: () = { fn f(it: &h::Board) -> &[h::Piece] { h::Board::own_pieces(it) } };
const _: () = { fn f<'it>(it: &'it h::Board, typed: &str) -> h::Result<h::Piece> { h::Board::piece(it, typed) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: From<h::Shape>>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::Board>() } };

// Cancel
const _: () = { fn f() -> h::Cancel { h::Cancel::new() } };
const _: () = { fn f(it: &h::Cancel) { h::Cancel::cancel(it) } };
const _: () = { fn f(it: &h::Cancel) -> bool { h::Cancel::is_cancelled(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Cancel>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::Cancel>() } };

// Cell
const _: () = { fn f(coords: impl Into<Vec<u64>>) -> h::Cell { h::Cell::new(coords) } };
const _: () = { fn f(it: &h::Cell) -> &[u64] { h::Cell::coords(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: PartialOrd>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: Ord>() {} is::<h::Cell>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Cell>() } };

// CellSet
const _: () = { fn f(shape: &h::Shape) -> h::Result<h::CellSet> { h::CellSet::empty(shape) } };
const _: () = { fn f(it: &h::CellSet) -> &h::Shape { h::CellSet::shape(it) } };
const _: () = { fn f(it: &h::CellSet) -> u64 { h::CellSet::count(it) } };
const _: () = { fn f<'it>(it: &'it h::CellSet, cell: &h::Cell) -> bool { h::CellSet::contains(it, cell) } };
const _: () = { fn f<'it>(it: &'it mut h::CellSet, cell: &h::Cell) -> h::Result<()> { h::CellSet::insert(it, cell) } };
const _: () = { fn f(it: &h::CellSet) -> h::Cells<'_> { h::CellSet::iter(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::CellSet>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::CellSet>() } };
const _: () = { fn f<'a>() { fn is<'a, T: IntoIterator<Item = h::Cell, IntoIter = h::Cells<'a>>>() {} is::<&'a h::CellSet>() } };

// Cells
const _: () = { fn f<'a>() { fn is<'a, T: Send>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f<'a>() { fn is<'a, T: Sync>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f<'a>() { fn is<'a, T: Unpin>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f<'a>() { fn is<'a, T: std::panic::UnwindSafe>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f<'a>() { fn is<'a, T: std::panic::RefUnwindSafe>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f<'a>() { fn is<'a, T: Clone>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f<'a>() { fn is<'a, T: std::fmt::Debug>() {} is::<h::Cells<'a>>() } };
const _: () = { fn f() { fn is<T: Iterator<Item = h::Cell>>() {} is::<h::Cells<'_>>() } };

// Color
const _: () = { fn f(it: h::Color) { let (h::Color::White { .. } | h::Color::Black { .. }) = it; } };
const _: () = { fn f() -> h::Color { h::Color::White {  } } };
const _: () = { fn f() -> h::Color { h::Color::Black {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::Color>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Color>() } };

// Direction
const _: () = { fn f(it: &h::Direction) -> &[i64] { h::Direction::offset(it) } };
const _: () = { fn f(it: &h::Direction) -> Option<u64> { h::Direction::range(it) } };
const _: () = { fn f(it: &h::Direction) -> bool { h::Direction::moves(it) } };
const _: () = { fn f(it: &h::Direction) -> bool { h::Direction::captures(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Direction>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::Direction>() } };

// Distances
const _: () = { fn f(it: &h::Distances) -> &h::Shape { h::Distances::shape(it) } };
const _: () = { fn f<'it>(it: &'it h::Distances, cell: &h::Cell) -> Option<u32> { h::Distances::get(it, cell) } };
const _: () = { fn f(it: &h::Distances) -> u32 { h::Distances::max(it) } };
const _: () = { fn f(it: &h::Distances) -> impl Iterator<Item = Option<u32>> + '_ { h::Distances::iter(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Distances>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Distances>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Distances>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Distances>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Distances>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Distances>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Distances>() } };

// Engine
const _: () = { fn f(it: h::Engine, kind: h::BackendKind) -> h::Engine { h::Engine::backend(it, kind) } };
const _: () = { fn f(it: h::Engine, kernel: h::Kernel) -> h::Engine { h::Engine::kernel(it, kernel) } };
const _: () = { fn f(it: h::Engine, threads: usize) -> h::Engine { h::Engine::threads(it, threads) } };
const _: () = { fn f(it: h::Engine, name: impl Into<String>) -> h::Engine { h::Engine::adapter(it, name) } };
const _: () = { fn f(it: h::Engine, bytes: u64) -> h::Engine { h::Engine::max_memory(it, bytes) } };
const _: () = { fn f(it: h::Engine, cancel: h::Cancel) -> h::Engine { h::Engine::cancel_on(it, cancel) } };
const _: () = { fn f() -> Vec<h::Adapter> { h::Engine::adapters() } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Engine>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::Engine>() } };

// Error
const _: () = { fn f(_0: String) -> h::Error { h::Error::Input { 0: _0 } } };
const _: () = { fn f(_0: String) -> h::Error { h::Error::Limit { 0: _0 } } };
const _: () = { fn f(it: &h::Error) -> &u64 { match it { h::Error::Memory { needed: x, .. } => x, _ => panic!() } } };
const _: () = { fn f(it: &h::Error) -> &u64 { match it { h::Error::Memory { available: x, .. } => x, _ => panic!() } } };
const _: () = { fn f(it: &h::Error) -> &std::path::PathBuf { match it { h::Error::Read { path: x, .. } => x, _ => panic!() } } };
const _: () = { fn f(it: &h::Error) -> &std::io::Error { match it { h::Error::Read { source: x, .. } => x, _ => panic!() } } };
const _: () = { fn f(it: &h::Error) -> &std::path::PathBuf { match it { h::Error::Write { path: x, .. } => x, _ => panic!() } } };
const _: () = { fn f(it: &h::Error) -> &std::io::Error { match it { h::Error::Write { source: x, .. } => x, _ => panic!() } } };
const _: () = { fn f(_0: String) -> h::Error { h::Error::NoAdapter { 0: _0 } } };
const _: () = { fn f(_0: String) -> h::Error { h::Error::DeviceMemory { 0: _0 } } };
const _: () = { fn f(_0: String) -> h::Error { h::Error::Device { 0: _0 } } };
const _: () = { fn f(_0: String) -> h::Error { h::Error::Mismatch { 0: _0 } } };
const _: () = { fn f() -> h::Error { h::Error::Cancelled {  } } };
const _: () = { fn f(it: &h::Error) -> bool { h::Error::is_bad_input(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Error>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Error>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Error>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Error>() } };
const _: () = { fn f() { fn is<T: std::error::Error>() {} is::<h::Error>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Error>() } };

// Kernel
const _: () = { fn f() -> h::Kernel { h::Kernel::Auto {  } } };
const _: () = { fn f() -> h::Kernel { h::Kernel::Table {  } } };
const _: () = { fn f() -> h::Kernel { h::Kernel::Generated {  } } };
const _: () = { fn f() -> h::Kernel { h::Kernel::Marching {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Kernel>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::Kernel>() } };

// Mode
const _: () = { fn f() -> h::Mode { h::Mode::Exact {  } } };
const _: () = { fn f() -> h::Mode { h::Mode::Within {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Mode>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::Mode>() } };

// NamedPiece
const _: () = { fn f(it: &h::NamedPiece) -> &str { h::NamedPiece::name(it) } };
const _: () = { fn f(it: &h::NamedPiece) -> Option<&str> { h::NamedPiece::betza(it) } };
const _: () = { fn f(it: &h::NamedPiece) -> &str { h::NamedPiece::summary(it) } };
const _: () = { fn f(it: &h::NamedPiece) -> h::Piece { h::NamedPiece::piece(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::NamedPiece>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::NamedPiece>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::NamedPiece>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::NamedPiece>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::NamedPiece>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::NamedPiece>() } };

// Piece
const _: () = { const C: u64 = h::Piece::MAX_LEAPS; };
const _: () = { const C: u64 = h::Piece::MAX_RIDES; };
const _: () = { fn f() -> &'static [h::NamedPiece] { h::Piece::named() } };
const _: () = { fn f(mask: &h::CellSet, origin: Option<&h::Cell>) -> h::Result<h::Piece> { h::Piece::from_mask(mask, origin) } };
const _: () = { fn f(imitated: Vec<h::Piece>) -> h::Result<h::Piece> { h::Piece::joker(imitated) } };
const _: () = { fn f() -> h::Piece { h::Piece::joker_any() } };
const _: () = { fn f(it: &h::Piece) -> Option<&[h::Piece]> { h::Piece::imitated(it) } };
const _: () = { fn f(it: h::Piece, color: h::Color) -> h::Piece { h::Piece::with_color(it, color) } };
const _: () = { fn f(it: &h::Piece) -> h::Color { h::Piece::color(it) } };
const _: () = { fn f(it: &h::Piece, axes: usize) -> h::Result<Vec<h::Direction>> { h::Piece::directions(it, axes) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::Piece>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Piece>() } };

// Reach
const _: () = { const C: u32 = h::Reach::MAX_MOVES; };
const _: () = { fn f(board: impl Into<h::Board>, piece: h::Piece) -> h::Reach { h::Reach::new(board, piece) } };
const _: () = { fn f(it: h::Reach, cell: h::Cell) -> h::Reach { h::Reach::from(it, cell) } };
const _: () = { fn f(it: h::Reach, cells: h::CellSet) -> h::Reach { h::Reach::from_set(it, cells) } };
const _: () = { fn f(it: h::Reach, moves: u32) -> h::Reach { h::Reach::moves(it, moves) } };
const _: () = { fn f(it: h::Reach, mode: h::Mode) -> h::Reach { h::Reach::mode(it, mode) } };
const _: () = { fn f(it: h::Reach, cell: h::Cell) -> h::Reach { h::Reach::to(it, cell) } };
const _: () = { fn f(it: h::Reach) -> h::Reach { h::Reach::keep_distances(it) } };
const _: () = { fn f(it: h::Reach) -> h::Reach { h::Reach::keep_cells(it) } };
const _: () = { fn f(it: h::Reach) -> h::Reach { h::Reach::verify(it) } };
const _: () = { fn f(it: h::Reach) -> h::Reach { h::Reach::counts_only(it) } };
const _: () = { fn f(it: h::Reach, engine: h::Engine) -> h::Reach { h::Reach::engine(it, engine) } };
const _: () = { fn f(it: h::Reach) -> h::Result<h::Run> { h::Reach::start(it) } };
const _: () = { fn f(it: h::Reach) -> h::Result<Vec<h::Row>> { h::Reach::rows(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Reach>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Reach>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Reach>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Reach>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Reach>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Reach>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Reach>() } };

// Result
const _: () = { fn f<T, E>(it: std::result::Result<T, E>) -> h::Result<T, E> { it } };

// Row
const _: () = { fn f(it: &h::Row) -> &u32 { match it { h::Row { number: x, .. } => x, } } };
const _: () = { fn f(it: &h::Row) -> &u64 { match it { h::Row { reached: x, .. } => x, } } };
const _: () = { fn f(it: &h::Row) -> &f64 { match it { h::Row { percent: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Row>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::Row>() } };

// Run
const _: () = { fn f(it: &h::Run) -> &h::Board { h::Run::board(it) } };
const _: () = { fn f(it: &h::Run) -> u64 { h::Run::open_cells(it) } };
const _: () = { fn f(it: &h::Run) -> h::BackendKind { h::Run::backend(it) } };
const _: () = { fn f(it: &h::Run) -> Option<&h::Adapter> { h::Run::adapter(it) } };
const _: () = { fn f(it: &h::Run) -> Option<&str> { h::Run::note(it) } };
const _: () = { fn f(it: &h::Run) -> Option<h::Verification> { h::Run::verification(it) } };
const _: () = { fn f(it: &mut h::Run) -> h::Result<h::CellSet> { h::Run::cells(it) } };
const _: () = { fn f<'it>(it: &'it mut h::Run, view: &h::View) -> h::Result<Vec<u64>> { h::Run::project(it, view) } };
const _: () = { fn f<'it>(it: &'it mut h::Run, view: &h::View) -> h::Result<Vec<u64>> { h::Run::project_open(it, view) } };
const _: () = { fn f<'it>(it: &'it mut h::Run, view: &h::View) -> h::Result<Vec<u64>> { h::Run::project_enemies(it, view) } };
const _: () = { fn f(it: &mut h::Run) -> h::Result<h::Distances> { h::Run::distances(it) } };
const _: () = { fn f(it: &mut h::Run) -> h::Result<Option<Vec<h::Cell>>> { h::Run::route(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Run>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Run>() } };
const _: () = { fn f() { fn is<T: Iterator<Item = std::result::Result<h::Row, h::Error>>>() {} is::<h::Run>() } };
const _: () = { fn f() { fn is<T: std::iter::FusedIterator>() {} is::<h::Run>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Run>() } };

// Shape
const _: () = { const C: usize = h::Shape::MAX_AXES; };
const _: () = { const C: u64 = h::Shape::MAX_CELLS; };
const _: () = { fn f(sides: impl Into<Vec<u64>>) -> h::Result<h::Shape> { h::Shape::new(sides) } };
const _: () = { fn f(it: &h::Shape) -> &[u64] { h::Shape::sides(it) } };
const _: () = { fn f(it: &h::Shape) -> usize { h::Shape::axes(it) } };
const _: () = { fn f(it: &h::Shape) -> u64 { h::Shape::cells(it) } };
const _: () = { fn f(it: &h::Shape) -> h::Cell { h::Shape::center(it) } };
const _: () = { fn f(it: &h::Shape) -> h::Cell { h::Shape::corner(it) } };
const _: () = { fn f<'it>(it: &'it h::Shape, text: &str) -> h::Result<h::Cell> { h::Shape::parse_cell(it, text) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: From<h::Shape>>() {} is::<h::Board>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::Shape>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::Shape>() } };

// Span
const _: () = { fn f(_start: u64, _end: u64, _bin: u64) -> h::Span { h::Span { start: _start, end: _end, bin: _bin } } };
const _: () = { fn f(side: u64) -> h::Span { h::Span::shown(side) } };
const _: () = { fn f(at: u64) -> h::Span { h::Span::fixed(at) } };
const _: () = { fn f(side: u64) -> h::Span { h::Span::summed(side) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Span>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Span>() } };

// Verification
const _: () = { fn f(it: &h::Verification) -> &u32 { match it { h::Verification { full_moves: x, .. } => x, } } };
const _: () = { fn f(it: &h::Verification) -> &u32 { match it { h::Verification { sampled_moves: x, .. } => x, } } };
const _: () = { fn f(it: &h::Verification) -> &u64 { match it { h::Verification { sampled_cells: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::Verification>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::Verification>() } };

// View
const _: () = { const C: u64 = h::View::MAX_PIXELS; };
const _: () = { fn f(board: &h::Shape, spans: Vec<h::Span>) -> h::Result<h::View> { h::View::new(board, spans) } };
const _: () = { fn f(it: &h::View) -> &h::Shape { h::View::shape(it) } };
const _: () = { fn f(it: &h::View) -> &[h::Span] { h::View::spans(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::View>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::View>() } };

// bench::Bench
const _: () = { fn f(it: h::bench::Bench, board: impl Into<h::Board>) -> h::bench::Bench { h::bench::Bench::board(it, board) } };
const _: () = { fn f(it: h::bench::Bench, piece: h::Piece) -> h::bench::Bench { h::bench::Bench::piece(it, piece) } };
const _: () = { fn f(it: h::bench::Bench, backend: h::BackendKind) -> h::bench::Bench { h::bench::Bench::backend(it, backend) } };
const _: () = { fn f(it: h::bench::Bench, kernel: h::Kernel) -> h::bench::Bench { h::bench::Bench::kernel(it, kernel) } };
const _: () = { fn f(it: h::bench::Bench) -> h::bench::Bench { h::bench::Bench::also_blocked(it) } };
const _: () = { fn f(it: h::bench::Bench, warm_up: std::time::Duration) -> h::bench::Bench { h::bench::Bench::warm_up(it, warm_up) } };
const _: () = { fn f(it: h::bench::Bench, repeat_for: std::time::Duration) -> h::bench::Bench { h::bench::Bench::repeat_for(it, repeat_for) } };
const _: () = { fn f(it: h::bench::Bench, engine: h::Engine) -> h::bench::Bench { h::bench::Bench::engine(it, engine) } };
const _: () = { fn f(it: h::bench::Bench) -> h::Result<h::bench::Session> { h::bench::Bench::start(it) } };
const _: () = { fn f(it: h::bench::Bench) -> h::Result<h::bench::Report> { h::bench::Bench::run(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::Bench>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::bench::Bench>() } };

// bench::Crossover
const _: () = { fn f(it: &h::bench::Crossover) -> &String { match it { h::bench::Crossover { piece: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Crossover) -> &usize { match it { h::bench::Crossover { axes: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Crossover) -> &h::Kernel { match it { h::bench::Crossover { kernel: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Crossover) -> &Option<String> { match it { h::bench::Crossover { step_board: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Crossover) -> &Option<String> { match it { h::bench::Crossover { job_board: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::bench::Crossover>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::bench::Crossover>() } };

// bench::Machine
const _: () = { fn f(it: &h::bench::Machine) -> &String { match it { h::bench::Machine { cpu: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Machine) -> &usize { match it { h::bench::Machine { threads: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Machine) -> &String { match it { h::bench::Machine { system: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Machine) -> &Option<h::Adapter> { match it { h::bench::Machine { adapter: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::bench::Machine>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::bench::Machine>() } };

// bench::Measurement
const _: () = { fn f(it: &h::bench::Measurement) -> &Vec<u64> { match it { h::bench::Measurement { board: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &String { match it { h::bench::Measurement { shape: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &String { match it { h::bench::Measurement { piece: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &bool { match it { h::bench::Measurement { blocked: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &h::BackendKind { match it { h::bench::Measurement { backend: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &Option<h::Kernel> { match it { h::bench::Measurement { kernel: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &bool { match it { h::bench::Measurement { software: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &u64 { match it { h::bench::Measurement { cells: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { step_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { step_spread: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &u32 { match it { h::bench::Measurement { step_repeats: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &u64 { match it { h::bench::Measurement { step_reached: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { cells_per_second: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { copy_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { copies: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { job_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &u32 { match it { h::bench::Measurement { job_moves: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { job_share: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { open_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { compile_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { upload_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &f64 { match it { h::bench::Measurement { readback_seconds: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &Option<f64> { match it { h::bench::Measurement { step_speedup: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &Option<f64> { match it { h::bench::Measurement { job_speedup: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> &Option<f64> { match it { h::bench::Measurement { blocked_cost: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Measurement) -> String { h::bench::Measurement::runner(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::bench::Measurement>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::bench::Measurement>() } };

// bench::Report
const _: () = { fn f(it: &h::bench::Report) -> &&'static str { match it { h::bench::Report { version: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Report) -> &h::bench::Machine { match it { h::bench::Report { machine: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Report) -> &bool { match it { h::bench::Report { complete: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Report) -> &Vec<h::bench::Measurement> { match it { h::bench::Report { rows: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Report) -> &Vec<h::bench::Crossover> { match it { h::bench::Report { crossovers: x, .. } => x, } } };
const _: () = { fn f(it: &h::bench::Report) -> &Vec<String> { match it { h::bench::Report { notes: x, .. } => x, } } };
const _: () = { fn f<'it>(it: &'it h::bench::Report, out: &mut dyn std::io::Write) -> std::io::Result<()> { h::bench::Report::write_json(it, out) } };
const _: () = { fn f<'it>(it: &'it h::bench::Report, out: &mut dyn std::io::Write) -> std::io::Result<()> { h::bench::Report::write_csv(it, out) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::bench::Report>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::bench::Report>() } };

// bench::ReportFolder
const _: () = { fn f(path: impl AsRef<std::path::Path>) -> h::Result<h::bench::ReportFolder> { h::bench::ReportFolder::create(path) } };
const _: () = { fn f(it: h::bench::ReportFolder, report: &h::bench::Report) -> h::Result<()> { h::bench::ReportFolder::write(it, report) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::ReportFolder>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::ReportFolder>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::ReportFolder>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::ReportFolder>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::ReportFolder>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::ReportFolder>() } };

// bench::Session
const _: () = { fn f(it: &h::bench::Session) -> impl ExactSizeIterator<Item = String> + '_ { h::bench::Session::upcoming(it) } };
const _: () = { fn f(it: &h::bench::Session) -> h::bench::Report { h::bench::Session::report(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::bench::Session>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::bench::Session>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::bench::Session>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::bench::Session>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::bench::Session>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::bench::Session>() } };
const _: () = { fn f() { fn is<T: Iterator<Item = std::result::Result<h::bench::Measurement, h::Error>>>() {} is::<h::bench::Session>() } };

// endgame::Endgame
const _: () = { fn f(fen: &str) -> h::Result<h::Board> { h::endgame::Endgame::board_of_fen(fen) } };
const _: () = { fn f<'it>(it: &'it h::endgame::Endgame, fen: &str) -> h::Result<h::endgame::Position> { h::endgame::Endgame::parse_fen(it, fen) } };
const _: () = { fn f<'it>(it: &'it h::endgame::Endgame, position: &h::endgame::Position) -> String { h::endgame::Endgame::fen(it, position) } };
const _: () = { fn f<'it>(it: &'it h::endgame::Endgame, engine: &h::Engine) -> h::Result<h::endgame::Table> { h::endgame::Endgame::solve(it, engine) } };
const _: () = { fn f(board: &h::Board, material: h::endgame::Material) -> h::Result<h::endgame::Endgame> { h::endgame::Endgame::new(board, material) } };
const _: () = { fn f(it: h::endgame::Endgame, reading: h::joker::Reading) -> h::endgame::Endgame { h::endgame::Endgame::with_reading(it, reading) } };
const _: () = { fn f(it: &h::endgame::Endgame) -> &h::endgame::Material { h::endgame::Endgame::material(it) } };
const _: () = { fn f(it: &h::endgame::Endgame) -> &h::Shape { h::endgame::Endgame::board(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Endgame>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Endgame>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Endgame>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Endgame>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Endgame>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Endgame>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Endgame>() } };

// endgame::Man
const _: () = { fn f(_0: h::Piece) -> h::endgame::Man { h::endgame::Man::Piece { 0: _0 } } };
const _: () = { fn f() -> h::endgame::Man { h::endgame::Man::Joker {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::endgame::Man>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::endgame::Man>() } };

// endgame::Material
const _: () = { fn f(fen: &str) -> h::Result<h::endgame::Material> { h::endgame::Material::of_fen(fen) } };
const _: () = { fn f(men: Vec<h::endgame::Man>) -> h::Result<h::endgame::Material> { h::endgame::Material::new(men) } };
const _: () = { fn f(it: &h::endgame::Material) -> &[h::endgame::Man] { h::endgame::Material::men(it) } };
const _: () = { fn f(it: &h::endgame::Material) -> Vec<char> { h::endgame::Material::letters(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::endgame::Material>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::endgame::Material>() } };

// endgame::Pictures
const _: () = { fn f(folder: impl AsRef<std::path::Path>, endgame: &h::endgame::Endgame) -> h::Result<h::endgame::Pictures> { h::endgame::Pictures::create(folder, endgame) } };
const _: () = { fn f(it: h::endgame::Pictures, table: &h::endgame::Table, position: Option<&h::endgame::Position>) -> h::Result<Vec<String>> { h::endgame::Pictures::draw(it, table, position) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Pictures>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Pictures>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Pictures>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Pictures>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Pictures>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Pictures>() } };

// endgame::Ply
const _: () = { fn f(it: &h::endgame::Ply) -> &String { match it { h::endgame::Ply { text: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Ply) -> &h::endgame::Position { match it { h::endgame::Ply { position: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::endgame::Ply>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::endgame::Ply>() } };

// endgame::Position
const _: () = { fn f(white_king: [u64; 2], pieces: &[[u64; 2]], black_king: [u64; 2], turn: h::Color) -> h::endgame::Position { h::endgame::Position::new(white_king, pieces, black_king, turn) } };
const _: () = { fn f(it: &h::endgame::Position) -> h::Color { h::endgame::Position::turn(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::endgame::Position>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::endgame::Position>() } };

// endgame::Summary
const _: () = { fn f(it: &h::endgame::Summary) -> &u64 { match it { h::endgame::Summary { positions: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &u64 { match it { h::endgame::Summary { wins: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &Option<u32> { match it { h::endgame::Summary { longest_mate: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &Vec<u64> { match it { h::endgame::Summary { wins_by_length: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &u64 { match it { h::endgame::Summary { black_positions: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &u64 { match it { h::endgame::Summary { black_losses: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &u64 { match it { h::endgame::Summary { checkmates: x, .. } => x, } } };
const _: () = { fn f(it: &h::endgame::Summary) -> &u64 { match it { h::endgame::Summary { stalemates: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::endgame::Summary>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::endgame::Summary>() } };

// endgame::Table
const _: () = { fn f<'it>(it: &'it h::endgame::Table, start: &h::endgame::Position) -> h::Result<Vec<h::endgame::Ply>> { h::endgame::Table::best_line(it, start) } };
const _: () = { fn f(it: &h::endgame::Table) -> &h::endgame::Summary { h::endgame::Table::summary(it) } };
const _: () = { fn f(it: &h::endgame::Table) -> h::BackendKind { h::endgame::Table::backend(it) } };
const _: () = { fn f(it: &h::endgame::Table) -> Option<&h::Adapter> { h::endgame::Table::adapter(it) } };
const _: () = { fn f(it: &h::endgame::Table) -> Option<&str> { h::endgame::Table::note(it) } };
const _: () = { fn f(it: &h::endgame::Table) -> Option<h::endgame::Position> { h::endgame::Table::longest(it) } };
const _: () = { fn f<'it>(it: &'it h::endgame::Table, position: &h::endgame::Position) -> h::Result<h::endgame::Verdict> { h::endgame::Table::verdict(it, position) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Table>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Table>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Table>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Table>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Table>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Table>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Table>() } };

// endgame::Verdict
const _: () = { fn f(_0: u32) -> h::endgame::Verdict { h::endgame::Verdict::Mate { 0: _0 } } };
const _: () = { fn f() -> h::endgame::Verdict { h::endgame::Verdict::Stalemate {  } } };
const _: () = { fn f() -> h::endgame::Verdict { h::endgame::Verdict::Draw {  } } };
const _: () = { fn f(it: h::endgame::Verdict) -> Option<u32> { h::endgame::Verdict::mate_in(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::endgame::Verdict>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::endgame::Verdict>() } };

// formats::BuiltinBoard
const _: () = { fn f(it: &h::formats::BuiltinBoard) -> &str { h::formats::BuiltinBoard::name(it) } };
const _: () = { fn f(it: &h::formats::BuiltinBoard) -> &str { h::formats::BuiltinBoard::source(it) } };
const _: () = { fn f(it: &h::formats::BuiltinBoard) -> h::Board { h::formats::BuiltinBoard::board(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::formats::BuiltinBoard>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::formats::BuiltinBoard>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::formats::BuiltinBoard>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::formats::BuiltinBoard>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::formats::BuiltinBoard>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::formats::BuiltinBoard>() } };

// formats::builtin_board
const _: () = { fn f(name: &str) -> h::Result<&'static h::formats::BuiltinBoard> { h::formats::builtin_board(name) } };

// formats::builtin_boards
const _: () = { fn f() -> &'static [h::formats::BuiltinBoard] { h::formats::builtin_boards() } };

// formats::fen_position
const _: () = { fn f(fen: &str, square: &str, piece: Option<h::Piece>) -> h::Result<(h::Board, h::Piece, h::Cell)> { h::formats::fen_position(fen, square, piece) } };

// formats::npy::read_cells
const _: () = { fn f(path: impl AsRef<std::path::Path>, board: &h::Shape) -> h::Result<h::CellSet> { h::formats::npy::read_cells(path, board) } };

// formats::npy::read_mask
const _: () = { fn f(path: impl AsRef<std::path::Path>) -> h::Result<h::CellSet> { h::formats::npy::read_mask(path) } };

// formats::npy::write_cells
const _: () = { fn f(cells: &h::CellSet, writer: impl std::io::Write) -> std::io::Result<()> { h::formats::npy::write_cells(cells, writer) } };

// formats::npy::write_distances
const _: () = { fn f(distances: &h::Distances, writer: impl std::io::Write) -> std::io::Result<()> { h::formats::npy::write_distances(distances, writer) } };

// formats::open_board
const _: () = { fn f(typed: &str) -> h::Result<h::Board> { h::formats::open_board(typed) } };

// formats::parse_board
const _: () = { fn f(text: &str) -> h::Result<h::Board> { h::formats::parse_board(text) } };

// formats::read_board
const _: () = { fn f(path: impl AsRef<std::path::Path>) -> h::Result<h::Board> { h::formats::read_board(path) } };

// joker::Ending
const _: () = { fn f(_0: h::Color) -> h::joker::Ending { h::joker::Ending::Checkmate { 0: _0 } } };
const _: () = { fn f() -> h::joker::Ending { h::joker::Ending::Stalemate {  } } };
const _: () = { fn f() -> h::joker::Ending { h::joker::Ending::Repetition {  } } };
const _: () = { fn f() -> h::joker::Ending { h::joker::Ending::FiftyMoves {  } } };
const _: () = { fn f(it: h::joker::Ending) -> &'static str { h::joker::Ending::name(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Ending>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::joker::Ending>() } };

// joker::Forbidden
const _: () = { fn f(it: &h::joker::Forbidden) -> &h::joker::Move { match it { h::joker::Forbidden { attempt: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Forbidden) -> &h::joker::Square { match it { h::joker::Forbidden { joker: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Forbidden) -> &String { match it { h::joker::Forbidden { reason: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Forbidden>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Forbidden>() } };

// joker::Game
const _: () = { fn f(start: h::joker::Position) -> h::joker::Game { h::joker::Game::new(start) } };
const _: () = { fn f(it: &h::joker::Game) -> &h::joker::Position { h::joker::Game::start(it) } };
const _: () = { fn f(it: &h::joker::Game) -> &h::joker::Position { h::joker::Game::position(it) } };
const _: () = { fn f(it: &h::joker::Game) -> &[h::joker::Ply] { h::joker::Game::plies(it) } };
const _: () = { fn f(it: &mut h::joker::Game, played: h::joker::Move) -> h::Result<()> { h::joker::Game::play(it, played) } };
const _: () = { fn f(it: &h::joker::Game) -> Option<h::joker::Ending> { h::joker::Game::ending(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Game>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Game>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Game>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Game>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Game>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Game>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Game>() } };

// joker::Kind
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::Pawn {  } } };
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::Knight {  } } };
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::Bishop {  } } };
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::Rook {  } } };
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::Queen {  } } };
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::King {  } } };
const _: () = { fn f() -> h::joker::Kind { h::joker::Kind::Joker {  } } };
const _: () = { fn f(it: h::joker::Kind) -> char { h::joker::Kind::letter(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::joker::Kind>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::joker::Kind>() } };

// joker::Move
const _: () = { fn f(it: h::joker::Move) -> h::joker::Square { h::joker::Move::from(it) } };
const _: () = { fn f(it: h::joker::Move) -> h::joker::Square { h::joker::Move::to(it) } };
const _: () = { fn f(it: h::joker::Move) -> Option<h::joker::Kind> { h::joker::Move::promotion(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::joker::Move>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::joker::Move>() } };

// joker::Perft
const _: () = { fn f(it: &h::joker::Perft) -> &u64 { match it { h::joker::Perft { nodes: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Perft) -> &Vec<(h::joker::Move, u64)> { match it { h::joker::Perft { by_move: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Perft>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Perft>() } };

// joker::Pgn
const _: () = { fn f(path: impl AsRef<std::path::Path>) -> h::Result<h::joker::Pgn> { h::joker::Pgn::open(path) } };
const _: () = { fn f(bytes: &[u8]) -> h::Result<h::joker::Pgn> { h::joker::Pgn::from_bytes(bytes) } };
const _: () = { fn f(it: h::joker::Pgn, reading: h::joker::Reading) -> h::joker::Pgn { h::joker::Pgn::with_reading(it, reading) } };
const _: () = { fn f(it: h::joker::Pgn, start: h::joker::Position) -> h::joker::Pgn { h::joker::Pgn::with_start(it, start) } };
const _: () = { fn f(it: &h::joker::Pgn) -> impl Iterator<Item = h::Result<h::joker::Replay>> { h::joker::Pgn::replays(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Pgn>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Pgn>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Pgn>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Pgn>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Pgn>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Pgn>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Pgn>() } };

// joker::Ply
const _: () = { fn f(it: &h::joker::Ply) -> &u32 { match it { h::joker::Ply { move_number: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Ply) -> &h::Color { match it { h::joker::Ply { color: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Ply) -> &h::joker::Move { match it { h::joker::Ply { played: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Ply) -> &String { match it { h::joker::Ply { san: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Ply) -> &Option<h::joker::Kind> { match it { h::joker::Ply { value: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Ply) -> &h::joker::Position { match it { h::joker::Ply { position: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Ply>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Ply>() } };

// joker::Position
const _: () = { fn f(it: &h::joker::Position) -> bool { h::joker::Position::in_check(it) } };
const _: () = { fn f(it: &h::joker::Position) -> Option<h::joker::Ending> { h::joker::Position::ending(it) } };
const _: () = { fn f(it: &h::joker::Position) -> Vec<h::joker::Move> { h::joker::Position::moves(it) } };
const _: () = { fn f(it: &h::joker::Position) -> Vec<h::joker::Forbidden> { h::joker::Position::forbidden_by_joker(it) } };
const _: () = { fn f<'it>(it: &'it h::joker::Position, text: &str) -> h::Result<h::joker::Move> { h::joker::Position::parse_move(it, text) } };
const _: () = { fn f(it: &h::joker::Position, chosen: h::joker::Move) -> String { h::joker::Position::san(it, chosen) } };
const _: () = { fn f<'it>(it: &'it h::joker::Position, depth: u32, cancel: &h::Cancel) -> h::Result<h::joker::Perft> { h::joker::Position::perft(it, depth, cancel) } };
const _: () = { fn f(it: &h::joker::Position, folder: impl AsRef<std::path::Path>) -> h::Result<Vec<String>> { h::joker::Position::draw_jokers(it, folder) } };
const _: () = { const C: &str = h::joker::Position::START_9X8; };
const _: () = { const C: &str = h::joker::Position::START_9X9; };
const _: () = { const C: &str = h::joker::Position::START_8X8; };
const _: () = { fn f(it: h::joker::Position, reading: h::joker::Reading) -> h::joker::Position { h::joker::Position::with_reading(it, reading) } };
const _: () = { fn f(it: &h::joker::Position) -> h::Color { h::joker::Position::turn(it) } };
const _: () = { fn f(it: &h::joker::Position) -> u32 { h::joker::Position::move_number(it) } };
const _: () = { fn f(it: &h::joker::Position, color: h::Color) -> Option<h::joker::Kind> { h::joker::Position::value(it, color) } };
const _: () = { fn f(it: &h::joker::Position, square: h::joker::Square) -> Option<(h::Color, h::joker::Kind)> { h::joker::Position::man(it, square) } };
const _: () = { fn f(it: &h::joker::Position, chosen: h::joker::Move) -> h::Result<h::joker::Position> { h::joker::Position::play(it, chosen) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::joker::Position>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Position>() } };

// joker::Reading
const _: () = { fn f() -> h::joker::Reading { h::joker::Reading::Inventor {  } } };
const _: () = { fn f() -> h::joker::Reading { h::joker::Reading::Engine {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::joker::Reading>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::joker::Reading>() } };

// joker::Replay
const _: () = { fn f(it: &h::joker::Replay) -> &Vec<(String, String)> { match it { h::joker::Replay { tags: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Replay) -> &h::joker::Game { match it { h::joker::Replay { game: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Replay) -> &&'static str { match it { h::joker::Replay { result: x, .. } => x, } } };
const _: () = { fn f(it: &h::joker::Replay) -> &Vec<String> { match it { h::joker::Replay { warnings: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Replay>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Replay>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Replay>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Replay>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Replay>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Replay>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Replay>() } };

// joker::Square
const _: () = { fn f(it: h::joker::Square) -> u8 { h::joker::Square::file(it) } };
const _: () = { fn f(it: h::joker::Square) -> u8 { h::joker::Square::rank(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::joker::Square>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::joker::Square>() } };

// output::PendingFile
const _: () = { fn f(path: impl AsRef<std::path::Path>) -> h::Result<h::output::PendingFile> { h::output::PendingFile::create(path) } };
const _: () = { fn f(it: &h::output::PendingFile) -> &std::path::Path { h::output::PendingFile::path(it) } };
const _: () = { fn f(it: &h::output::PendingFile, bytes: u64) -> h::Result<()> { h::output::PendingFile::reserve(it, bytes) } };
const _: () = { fn f(it: &h::output::PendingFile, cause: std::io::Error) -> h::Error { h::output::PendingFile::error(it, cause) } };
const _: () = { fn f(it: h::output::PendingFile) -> h::Result<()> { h::output::PendingFile::commit(it) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::output::PendingFile>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::output::PendingFile>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::output::PendingFile>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::output::PendingFile>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::output::PendingFile>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::output::PendingFile>() } };
const _: () = { fn f() { fn is<T: std::io::Write>() {} is::<h::output::PendingFile>() } };

// render::Colormap
const _: () = { fn f() -> h::render::Colormap { h::render::Colormap::Viridis {  } } };
const _: () = { fn f() -> h::render::Colormap { h::render::Colormap::Cividis {  } } };
const _: () = { fn f() -> h::render::Colormap { h::render::Colormap::Plasma {  } } };
const _: () = { fn f() -> h::render::Colormap { h::render::Colormap::Magma {  } } };
const _: () = { fn f() -> h::render::Colormap { h::render::Colormap::Inferno {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::render::Colormap>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::render::Colormap>() } };

// render::ImageOptions
const _: () = { fn f(it: &h::render::ImageOptions) -> &Option<h::render::ViewKind> { match it { h::render::ImageOptions { view: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &Option<h::render::Slice> { match it { h::render::ImageOptions { slice: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &Option<Vec<usize>> { match it { h::render::ImageOptions { axes: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &h::render::Colormap { match it { h::render::ImageOptions { colormap: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &Option<u32> { match it { h::render::ImageOptions { cell_size: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &bool { match it { h::render::ImageOptions { bare: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &usize { match it { h::render::ImageOptions { frames: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &Option<std::ops::RangeInclusive<u32>> { match it { h::render::ImageOptions { color_range: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &Option<std::ops::RangeInclusive<f64>> { match it { h::render::ImageOptions { share_range: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &bool { match it { h::render::ImageOptions { every_section: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::ImageOptions) -> &u64 { match it { h::render::ImageOptions { max_sections: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::render::ImageOptions>() } };
const _: () = { fn f() { fn is<T: Default>() {} is::<h::render::ImageOptions>() } };

// render::ImageSet
const _: () = { fn f(folder: impl AsRef<std::path::Path>, reach: h::Reach, options: &h::render::ImageOptions) -> h::Result<(h::Reach, h::render::ImageSet)> { h::render::ImageSet::prepare(folder, reach, options) } };
const _: () = { fn f<'it>(it: &'it mut h::render::ImageSet, run: &mut h::Run, row: &h::Row) -> h::Result<()> { h::render::ImageSet::record(it, run, row) } };
const _: () = { fn f(it: h::render::ImageSet, run: &mut h::Run) -> h::Result<h::render::Written> { h::render::ImageSet::finish(it, run) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::render::ImageSet>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::render::ImageSet>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::render::ImageSet>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::render::ImageSet>() } };

// render::Slice
const _: () = { fn f() { fn is<T: Send>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::render::Slice>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::render::Slice>() } };

// render::ViewKind
const _: () = { fn f() -> h::render::ViewKind { h::render::ViewKind::Sections {  } } };
const _: () = { fn f() -> h::render::ViewKind { h::render::ViewKind::Slice {  } } };
const _: () = { fn f() -> h::render::ViewKind { h::render::ViewKind::Density {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::render::ViewKind>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::render::ViewKind>() } };

// render::Written
const _: () = { fn f(it: &h::render::Written) -> &std::path::PathBuf { match it { h::render::Written { index: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::Written) -> &usize { match it { h::render::Written { files: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::Written) -> &usize { match it { h::render::Written { frames: x, .. } => x, } } };
const _: () = { fn f(it: &h::render::Written) -> &Vec<String> { match it { h::render::Written { notes: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::render::Written>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::render::Written>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::render::Written>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::render::Written>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::render::Written>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::render::Written>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::render::Written>() } };

// study::Claim
const _: () = { fn f(it: &h::study::Claim) -> &usize { match it { h::study::Claim { number: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Claim) -> &&'static str { match it { h::study::Claim { claim: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Claim) -> &h::study::Verdict { match it { h::study::Claim { verdict: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Claim) -> &String { match it { h::study::Claim { evidence: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::study::Claim>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::study::Claim>() } };

// study::Findings
const _: () = { fn f(it: &h::study::Findings) -> &Vec<h::study::Claim> { match it { h::study::Findings { claims: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Findings) -> &Vec<h::study::Measure> { match it { h::study::Findings { runs: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Findings, out: impl std::io::Write) -> std::io::Result<()> { h::study::Findings::write_csv(it, out) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Findings>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::study::Findings>() } };

// study::Measure
const _: () = { fn f(it: &h::study::Measure) -> &String { match it { h::study::Measure { board: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &Option<u64> { match it { h::study::Measure { side: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &usize { match it { h::study::Measure { dims: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &String { match it { h::study::Measure { piece: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &String { match it { h::study::Measure { start: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &u64 { match it { h::study::Measure { cells: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &Option<f64> { match it { h::study::Measure { mean_mobility: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &u64 { match it { h::study::Measure { covered: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &u32 { match it { h::study::Measure { moves_to_cover: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &f64 { match it { h::study::Measure { closeness: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &Option<f64> { match it { h::study::Measure { value: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Measure) -> &Vec<h::study::Step> { match it { h::study::Measure { steps: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Measure>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::study::Measure>() } };

// study::Start
const _: () = { fn f() -> h::study::Start { h::study::Start::center() } };
const _: () = { fn f() -> h::study::Start { h::study::Start::corner() } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: std::hash::Hash>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: std::str::FromStr<Err = h::Error>>() {} is::<h::study::Start>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::study::Start>() } };

// study::Step
const _: () = { fn f(it: &h::study::Step) -> &u32 { match it { h::study::Step { number: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Step) -> &u64 { match it { h::study::Step { reached: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Step) -> &f64 { match it { h::study::Step { percent: x, .. } => x, } } };
const _: () = { fn f(it: &h::study::Step) -> &u64 { match it { h::study::Step { within: x, .. } => x, } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::study::Step>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::study::Step>() } };

// study::Study
const _: () = { const C: u64 = h::study::Study::MAX_SIDE; };
const _: () = { const C: usize = h::study::Study::MAX_RUNS; };
const _: () = { fn f(sides: &[u64], dims: &[usize]) -> h::Result<h::study::Study> { h::study::Study::cubes(sides, dims) } };
const _: () = { fn f(boards: Vec<h::Board>) -> h::study::Study { h::study::Study::boards(boards) } };
const _: () = { fn f(it: h::study::Study, pieces: impl IntoIterator<Item = impl Into<String>>) -> h::study::Study { h::study::Study::pieces(it, pieces) } };
const _: () = { fn f(it: h::study::Study, starts: impl IntoIterator<Item = h::study::Start>) -> h::study::Study { h::study::Study::starts(it, starts) } };
const _: () = { fn f(it: h::study::Study, images: bool) -> h::study::Study { h::study::Study::images(it, images) } };
const _: () = { fn f(it: h::study::Study, engine: h::Engine) -> h::study::Study { h::study::Study::engine(it, engine) } };
const _: () = { fn f<'it>(it: &'it h::study::Study, progress: impl FnMut(&str)) -> h::Result<h::study::Findings> { h::study::Study::run(it, progress) } };
const _: () = { fn f<'it>(it: &'it h::study::Study, folder: impl AsRef<std::path::Path>, progress: impl FnMut(&str)) -> h::Result<h::study::Findings> { h::study::Study::write(it, folder, progress) } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Study>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Study>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Study>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Study>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Study>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Study>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Study>() } };

// study::Verdict
const _: () = { fn f() -> h::study::Verdict { h::study::Verdict::Holds {  } } };
const _: () = { fn f() -> h::study::Verdict { h::study::Verdict::HoldsWithTies {  } } };
const _: () = { fn f() -> h::study::Verdict { h::study::Verdict::Fails {  } } };
const _: () = { fn f() -> h::study::Verdict { h::study::Verdict::NotTested {  } } };
const _: () = { fn f() { fn is<T: Send>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: Sync>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: Unpin>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: std::panic::UnwindSafe>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: std::panic::RefUnwindSafe>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: Clone>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: Copy>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: std::fmt::Debug>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: PartialEq>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: Eq>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: PartialOrd>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: Ord>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: serde::Serialize>() {} is::<h::study::Verdict>() } };
const _: () = { fn f() { fn is<T: std::fmt::Display>() {} is::<h::study::Verdict>() } };
