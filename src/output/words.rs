//! Numbers as people read them, in tables, messages and pictures alike.

use crate::grid::text::Thousands;

/// `1,073,741,824`.
pub fn grouped(number: u64) -> String {
    Thousands(number).to_string()
}

/// `1 move`, `2 moves`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Three figures, in the unit that suits: `units` ascend by `step`, from the one that `value` is in.
///
/// ```
/// assert_eq!(hyperreach::output::scaled(1536.0, 1024.0, &[" B", " KiB"]), "1.50 KiB");
/// ```
pub fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= step && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}{}", units.get(unit).unwrap_or(&""))
}

/// Keeps a spreadsheet from taking a user's name for a formula.
#[cfg(feature = "pictures")]
pub(crate) fn as_text(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{guard}{name}")
}
