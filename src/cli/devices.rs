//! `hyperreach devices`: the adapters that the GPU back end can run on.

use std::io::Write;

use hyperreach::{Adapter, BackendKind, Board, Engine, Reach};

use super::failure::{Outcome, tell};
use super::json::print_json;
use super::options::Format;
use super::words::{describe, grouped, scaled};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hyperreach devices
  hyperreach reach --board 8^5 --piece knight --backend gpu --adapter 0")]
pub struct Args {
    /// How to print the list
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
}

pub fn run(args: Args, out: &mut dyn Write) -> Outcome {
    let adapters = Engine::adapters();
    match args.format {
        Format::Table => print_table(&adapters, out)?,
        Format::Json => print_json(out, &serde_json::json!({ "adapters": adapters }))?,
        Format::Csv => {
            let mut table = csv::Writer::from_writer(Vec::new());
            adapters
                .iter()
                .try_for_each(|adapter| table.serialize(adapter))
                .map_err(std::io::Error::from)?;
            out.write_all(&table.into_inner().map_err(|error| error.into_error())?)?;
        }
    }
    if adapters.is_empty() {
        // The engine's own refusal says how to get an adapter on this system.
        let job = Reach::new("1".parse::<Board>()?, "king".parse()?);
        if let Err(refusal) = job.engine(Engine::default().backend(BackendKind::Gpu)).start() {
            tell("note", refusal);
        }
    }
    Ok(())
}

fn print_table(adapters: &[Adapter], out: &mut dyn Write) -> Outcome {
    let size = |bytes: u64| scaled(bytes as f64, 1024.0, &[" B", " KiB", " MiB", " GiB", " TiB"]);
    for (number, adapter) in adapters.iter().enumerate() {
        writeln!(out, "{number}: {}", describe(adapter))?;
        for (label, value) in [
            ("kind", format!("{}, through {}", adapter.kind, adapter.api)),
            ("driver", adapter.driver.clone()),
            ("memory", adapter.memory_bytes.map_or_else(|| "shared or not told".into(), size)),
            ("largest binding", size(adapter.max_binding_bytes)),
            ("workgroups per axis", grouped(adapter.max_workgroups.into())),
            ("workgroup memory", size(adapter.workgroup_bytes.into())),
        ] {
            writeln!(out, "   {label:<21}{value}")?;
        }
    }
    Ok(())
}
