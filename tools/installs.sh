#!/usr/bin/env bash
# Installs the wheel and the crate outside the checkout, as a user would, and runs their examples.
# What is built from git is the last commit, unoptimised.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
# The libraries are compiled already.
export CARGO_TARGET_DIR=$root/target

example() { sed -n "/^\`\`\`$1/,/^\`\`\`/{/^\`/!p;}" "$root/$2"; }

python3 -m venv wheel
wheel/bin/pip install --quiet "$root"/target/wheels/wavebits-*.whl numpy
wheel/bin/python -m unittest discover --start-directory "$root/python/tests"

python3 -m venv source
MATURIN_PEP517_ARGS="--profile dev" source/bin/pip install --quiet "git+file://$root"
example python docs/library.md | source/bin/python -
source/bin/wavebits --version

cargo new --quiet --vcs none user
cd user
cp "$root/Cargo.lock" .
cargo add --quiet wavebits --git "file://$root" --no-default-features --features files
{
  echo "fn main() -> Result<(), wavebits::Diagnostic> {"
  example rust core/README.md
  echo "}"
} >src/main.rs
cargo run --quiet
