#!/usr/bin/env bash
# Makes target/npm, a folder for `npm pack`, from the ES module in dist/.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
rm -rf target/npm
mkdir -p target/npm
cp dist/module.js dist/module.d.ts dist/module_bg.wasm LICENSE-APACHE LICENSE-MIT target/npm
cp docs/library.md target/npm/README.md
sed "s/unstamped/$version/" web/package/package.json >target/npm/package.json
