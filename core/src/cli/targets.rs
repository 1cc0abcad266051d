//! `wavebits targets`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::cli::output::Output;
use crate::target::{GPUS, Gpu, Target};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    /// List only those whose name, family or product holds this
    search: Option<String>,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    family: &'static str,
    architecture: &'static str,
    aliases: Vec<&'static str>,
    products: Vec<&'static str>,
    features: Vec<&'static str>,
}

fn row(gpu: &'static Gpu) -> Row {
    Row {
        name: gpu.name,
        family: gpu.family.name,
        architecture: gpu.family.architecture,
        aliases: gpu.aliases().collect(),
        products: gpu.products().collect(),
        features: Target::new(gpu).features().map(|(name, _)| name).collect(),
    }
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let rows: Vec<Row> = GPUS
        .iter()
        .filter(|gpu| gpu.matches(args.search.as_deref().unwrap_or_default()))
        .map(row)
        .collect();
    let mut out = crate::cli::pipe::stdout();
    if output.json {
        writeln!(out, "{}", serde_json::to_string(&rows)?)?;
    } else {
        for Row { name, architecture, aliases, products, features, .. } in &rows {
            let line = format!(
                "{name:16}{architecture:13}{:15}{}",
                features.join(" "),
                [&aliases[..], products].concat().join(", ")
            );
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(output.status(rows.is_empty(), false))
}
