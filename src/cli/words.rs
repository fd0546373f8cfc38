//! Numbers and adapters as the commands print them.

use hyperreach::Adapter;
pub use hyperreach::output::{counted, grouped, scaled};

/// The adapter's name, marked if it is software.
pub fn describe(adapter: &Adapter) -> String {
    format!("{}{}", adapter.name, if adapter.software { ", a software adapter" } else { "" })
}
