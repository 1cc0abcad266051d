//! The arguments of `inspect`.

use std::path::PathBuf;

use crate::build::gates::Limits;
use crate::build::table::Column;
use crate::target::Target;

const EXAMPLES: &str = "\
Examples:
  wavebits inspect librocblas.so
  wavebits inspect -t mi300x -k 'gemm float' --details librocblas.so
  wavebits inspect --sort spills librocblas.so | head
  wavebits inspect --summary --min-waves 2 --max-spills 0 build/*.hsaco";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Binaries, folders of them, or texts with kernels; standard input when absent or `-`
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,
    /// List only kernels for this target id, code name or product
    #[arg(short, long, value_name = "GPU")]
    pub target: Option<Target>,
    /// List only kernels whose name has all of these words
    #[arg(short, long, value_name = "WORDS")]
    pub kernel: Option<String>,
    /// Add each kernel's notes, arguments, v2 header and playground link
    #[arg(long)]
    pub details: bool,
    /// LDS that the launch adds to each kernel, for each workgroup
    #[arg(long, value_name = "N")]
    pub launch_lds_bytes: Option<u32>,
    /// Print CSV
    #[arg(long, conflicts_with_all = ["json", "details"])]
    pub csv: bool,
    /// List the kernels of all the files by this column, worst first
    #[arg(long, value_name = "COLUMN", ignore_case = true)]
    pub sort: Option<Column>,
    /// Count the kernels of each target, instead of listing them
    #[arg(long, conflicts_with_all = ["csv", "details", "sort"])]
    pub summary: bool,
    #[command(flatten)]
    pub limits: Limits,
}
