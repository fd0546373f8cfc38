//! Options that several subcommands share.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hyperreach::{BackendKind, Engine};

use super::failure::tell;
use super::interrupt;

pub const BACKENDS: &[&str] = &["auto", "gpu", "cpu", "reference"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

/// Where a job runs, and within what bounds.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// Where to run; auto picks what will finish first, and never a software adapter
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = one_of::<BackendKind>(BACKENDS))]
    pub backend: BackendKind,
    /// Threads for the CPU back end [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl EngineArgs {
    /// An engine that Ctrl-C cancels.
    pub fn engine(&self) -> Engine {
        self.apply(Engine::default().cancel_on(interrupt::cancel()))
    }

    /// `engine`, with these settings.
    pub fn apply(&self, engine: Engine) -> Engine {
        let engine = self.machine.apply(engine).backend(self.backend);
        self.threads.into_iter().fold(engine, Engine::threads)
    }

    /// For a job that does not run on the GPU.
    pub fn tell_adapter_unused(&self) {
        if self.machine.names_adapter() {
            tell("note", "this job does not run on the GPU, so --adapter is unused; see --backend");
        }
    }
}

/// Whether a job may store less than its whole board.
#[derive(clap::Args)]
pub struct SymmetryArgs {
    /// Store one part of the board for all its mirror images; the answer is the same either way
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = ["auto", "off"], help_heading = "Engine")]
    symmetry: String,
}

impl SymmetryArgs {
    pub fn is_on(&self) -> bool {
        self.symmetry.eq_ignore_ascii_case("auto")
    }
}

/// [`EngineArgs`] less the choice of back end and threads.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct MachineArgs {
    /// The GPU to use: its number in `hyperreach devices`, or part of its name
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// Refuse a job that needs more, such as 8GiB [default: what the machine or container has free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
}

impl MachineArgs {
    /// An engine that Ctrl-C cancels.
    pub fn engine(&self) -> Engine {
        self.apply(Engine::default().cancel_on(interrupt::cancel()))
    }

    fn apply(&self, mut engine: Engine) -> Engine {
        if let Some(name) = &self.adapter {
            engine = engine.adapter(name);
        }
        if let Some(bytes) = self.max_memory {
            engine = engine.max_memory(bytes);
        }
        engine
    }

    pub fn names_adapter(&self) -> bool {
        self.adapter.is_some()
    }
}

/// Parses one of the library's enums, with its names listed for `--help` and for completions.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = hyperreach::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// Splits at the commas that are not inside a bracketed atom.
pub fn split_pieces(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == ',' && depth == 0
    })
}

/// `8GiB`, `1.5 GB` or a number of bytes. A bare `G` is binary, as for Docker and `ulimit`.
pub fn parse_size(typed: &str) -> Result<u64, String> {
    let typed = typed.trim().to_lowercase();
    let number = typed.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &typed[number.len()..];
    let scale = match unit.as_bytes() {
        [] | [b'b'] => Some(1.0),
        [prefix, rest @ ..] => {
            b"kmgtp".iter().zip(1..).find(|(known, _)| *known == prefix).and_then(|(_, power)| {
                match rest {
                    b"" | b"i" | b"ib" => Some(1024f64.powi(power)),
                    b"b" => Some(1000f64.powi(power)),
                    _ => None,
                }
            })
        }
    };
    match (number.trim().parse::<f64>(), scale) {
        (Ok(number), Some(scale)) if number * scale >= 1.0 => Ok((number * scale) as u64),
        _ => Err("write a size above zero, like 8GiB, 500MB or 1048576".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_are_read_in_binary_and_decimal_units() {
        for (typed, bytes) in [
            ("8GiB", 8 << 30),
            (" 1.5 gib ", 3 << 29),
            ("512m", 512 << 20),
            ("64Ki", 64 << 10),
            ("500MB", 500_000_000),
            ("1048576", 1 << 20),
            ("1e9", 1_000_000_000),
            ("7B", 7),
        ] {
            assert_eq!(parse_size(typed), Ok(bytes), "{typed}");
        }
    }

    #[test]
    fn what_is_no_size_is_refused() {
        for typed in ["", "GiB", "0", "-1GiB", "8 gigs", "1,5GiB", "nan", "inf", "8é"] {
            assert!(parse_size(typed).is_err(), "{typed}");
        }
    }
}
