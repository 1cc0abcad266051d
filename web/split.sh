#!/usr/bin/env bash
# Cuts the page's wasm in three, in the current folder, and optimises each part. The parts for
# code and for tools are each fetched when one of their functions is first called.
set -euo pipefail
web=$(cd "$(dirname "$0")" && pwd)
first=$(echo app-*_bg.wasm)
stem=${first%_bg.wasm}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Similar code side by side gzips smaller.
wasm-opt "$first" --reorder-functions-by-name --debuginfo -o "$first"
wasm-opt "$first" --print-call-graph --quiet | awk -F'"' -v folder="$scratch" -f "$web/split.awk"

# Without names the parts call each other by short ones, and a function goes by its number.
wasm-opt "$first" --strip-debug -o "$scratch/first.wasm"
for part in code tools; do
  wasm-split "$scratch/first.wasm" --split-funcs "@$scratch/$part" --export-prefix "$part." \
    --placeholder-namespace "$part" -o1 "$scratch/first.wasm" -o2 "$scratch/$part.wasm"
done

optimise() {
  wasm-opt "$scratch/$1.wasm" -o "$2" --one-caller-inline-max-function-size=20 --low-memory-unused \
    -Oz -Oz --strip-producers --strip-target-features "${@:3}"
}
optimise first "$first" --zero-filled-memory
optimise code "${stem}_code.wasm"
optimise tools "${stem}_tools.wasm"

script=$(<"$stem.js")
imports='"./app_bg.js": import0,'
placeholders='code: placeholders("code"), tools: placeholders("tools"),'
[[ $script == *"$imports"* ]] || { echo "wasm-bindgen's glue has changed shape" >&2 && exit 1; }
printf '%s\nconst STEM = "%s";\n%s\n' \
  "${script/"$imports"/$imports $placeholders}" "$stem" "$(<"$web/js/parts.js")" >"$stem.js"
