//! Numbers and adapters as the commands print them.

use hyperreach::Adapter;
pub use hyperreach::output::{counted, grouped, scaled};

/// The adapter's name, marked if it is software.
pub fn describe(adapter: &Adapter) -> String {
    format!("{}{}", adapter.name, if adapter.software { ", a software adapter" } else { "" })
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        _ => scaled(bytes as f64, 1024.0, &[" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"]),
    }
}
