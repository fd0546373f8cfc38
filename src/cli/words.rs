//! Numbers and adapters as the commands print them.

use hyperreach::Adapter;

/// `1,073,741,824`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 move`, `2 moves`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The adapter's name, marked if it is software.
pub fn describe(adapter: &Adapter) -> String {
    format!("{}{}", adapter.name, if adapter.software { ", a software adapter" } else { "" })
}

/// Three figures, in the unit that suits: `units` ascend by `step`, from the one that `value` is in.
pub fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= step && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}{}", units[unit])
}
