//! `wavebits matrix`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::command::Input;
use crate::matrix::{self, Cell, Layout, Matrix};
use crate::{Diagnostic, report, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  wavebits matrix -t gfx942
  wavebits matrix -t gfx942 v_mfma_f32_16x16x16_f16 --grids
  wavebits matrix -t gfx1201 --wave-size 64 v_wmma_f32_16x16x16_f16 --element 5,3")]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// 32 or 64 [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Also print A, B and D, with each element's register and lane
    #[arg(long, requires = "mnemonic", conflicts_with = "json")]
    grids: bool,
    /// Also print what this element of D is summed from
    #[arg(long, value_name = "ROW,COLUMN[,BLOCK]", value_delimiter = ',')]
    #[arg(requires = "mnemonic", conflicts_with = "json")]
    element: Vec<u32>,
    /// An instruction, or clang's builtin for it; without one, the GPU's are listed
    mnemonic: Option<String>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let target = args.target.required();
    let wave_size = args.wave_size.unwrap_or(target.gpu.default_wave_size());
    let names: Vec<&str> = match &args.mnemonic {
        Some(typed) => vec![typed],
        None => matrix::names(target.gpu).collect(),
    };
    let found: Result<Vec<Matrix>, Diagnostic> =
        names.iter().map(|name| Matrix::find(target.gpu, wave_size, name)).collect();
    let found = match found {
        Ok(found) if found.is_empty() => {
            let message = format!("no matrix layout is known for {}", target.gpu.name);
            return output.refuse(Diagnostic::error("unknown-layout", message));
        }
        Ok(found) => found,
        Err(error) => return output.refuse(error),
    };
    let chosen = match chosen_element(&found[0].d, &args.element) {
        Ok(chosen) => chosen,
        Err(error) => return output.refuse(error),
    };
    output.finish(&report::of_matrices(target, &found), &Input::default(), |out| {
        if args.mnemonic.is_none() {
            return found.iter().try_for_each(|matrix| list(out, matrix));
        }
        describe(out, &found[0], args.grids)?;
        chosen.iter().try_for_each(|cell| sum(out, &found[0], *cell))
    })
}

fn chosen_element(d: &Layout, numbers: &[u32]) -> Result<Option<Cell>, Diagnostic> {
    let (row, column, block) = match *numbers {
        [] => return Ok(None),
        [row, column] => (row, column, 0),
        [row, column, block] => (row, column, block),
        _ => return Err(Diagnostic::error("out-of-range", "--element takes ROW,COLUMN[,BLOCK]")),
    };
    if row >= d.rows() || column >= d.columns() || block >= d.blocks() {
        let blocks = text::count(d.blocks(), "block");
        let message = format!("D has {blocks} of {} rows and {} columns", d.rows(), d.columns());
        return Err(Diagnostic::error("out-of-range", message).help("they are numbered from 0"));
    }
    Ok(Some(d.place(row, column, block)))
}

fn list(out: &mut dyn Write, matrix: &Matrix) -> io::Result<()> {
    let [a, b, d] = matrix.layouts().map(|(_, layout)| layout.registers());
    let blocks = text::count(matrix.d.blocks(), "block");
    writeln!(out, "{:30} {blocks:9}  registers: A {a}, B {b}, D {d}", matrix.name)
}

fn describe(out: &mut dyn Write, matrix: &Matrix, has_grids: bool) -> io::Result<()> {
    writeln!(out, "{}, wave{}", matrix.name, matrix.wave_size)?;
    matrix.in_words().iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    for (name, layout) in matrix.layouts() {
        let registers = text::count(layout.registers(), "register");
        let items = text::count(layout.items(), "element");
        writeln!(out, "\n{name}: {registers}, {items} in a lane")?;
        layout.formula().iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        for block in (0..layout.blocks()).filter(|_| has_grids) {
            grid(out, layout, block)?;
        }
    }
    writeln!(out, "\nSource: {}.", matrix.source)
}

/// Such as `v1{17}[31:16]`: register 1, lane 17.
fn place(layout: &Layout, cell: Cell) -> String {
    let Cell { register, lane, lsb, .. } = cell;
    match layout.element.bits() {
        64 => format!("v[{register}:{}]{{{lane}}}", register + 1),
        32 => format!("v{register}{{{lane}}}"),
        bits => format!("v{register}{{{lane}}}[{}:{lsb}]", lsb + bits - 1),
    }
}

fn grid(out: &mut dyn Write, layout: &Layout, block: u32) -> io::Result<()> {
    let width = layout.cells().map(|cell| place(layout, cell).len()).max().unwrap_or(0);
    let mut line = |label: String, cell: &dyn Fn(u32) -> String| {
        let cells: String =
            (0..layout.columns()).map(|at| format!(" {:width$}", cell(at))).collect();
        writeln!(out, "  {label:>8}{}", cells.trim_end())
    };
    let corner = if layout.blocks() > 1 { format!("block {block}") } else { String::new() };
    line(corner, &|column| column.to_string())?;
    (0..layout.rows()).try_for_each(|row| {
        line(row.to_string(), &|column| place(layout, layout.place(row, column, block)))
    })
}

fn sum(out: &mut dyn Write, matrix: &Matrix, cell: Cell) -> io::Result<()> {
    let named = |name: &str, layout: &Layout, cell: Cell| {
        format!("{name}[{}][{}] in {}", cell.row, cell.column, place(layout, cell))
    };
    writeln!(out, "\n{} = {}", named("D", &matrix.d, cell), named("C", &matrix.d, cell))?;
    matrix.terms(cell.row, cell.column, cell.block).try_for_each(|(a, b)| {
        writeln!(out, "  + {:26} × {}", named("A", &matrix.a, a), named("B", &matrix.b, b))
    })
}
