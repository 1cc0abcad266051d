#!/usr/bin/env bash
# Cuts the page's wasm in two, in the current folder, and optimises both parts. The second holds
# the functions that only code and pastes need, and is fetched when one is first called.
set -euo pipefail
loader=$(cd "$(dirname "$0")" && pwd)/js/second-module.js
first=$(echo app-*_bg.wasm)
glue=${first%_bg.wasm}.js
second=${first%_bg.wasm}_second.wasm
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The page calls this as it starts.
early='::supply_with'
later='^<?(app::code|wavebits::(isa|run|flow|matrix|listing|read::(paste|metadata|asm::(emitter|instruction|link))))::'

# What the first part keeps: all that its exports and its table reach without passing through those.
moved_functions() {
  wasm-opt "$first" --print-call-graph --quiet | awk -F'"' -v later="$later" -v early="$early" '
    function keep(name,    count, callees, at) {
      if (name in kept || (name ~ later && name !~ early)) return
      kept[name]
      queue[++queued] = name
    }
    NR == 1, /^  }/ { next } # The key of the graph.
    / -> / { calls[$2] = calls[$2] "\n" $4; next }
    /fillcolor="white"/ { defined[$2] }
    /fillcolor="gray"|rounded/ { keep($2) }
    END {
      for (done = 1; done <= queued; done++) {
        count = split(calls[queue[done]], callees, "\n")
        for (at = 2; at <= count; at++) keep(callees[at])
      }
      for (name in defined) if (!(name in kept)) print name
    }'
}

moved_functions >"$scratch/moved"
wasm-split "$first" --split-funcs "@$scratch/moved" --debuginfo -o1 "$scratch/first" -o2 "$scratch/second"

# These passes shorten memory accesses and leave similar code side by side, which gzips smaller.
optimise() {
  wasm-opt "$1" -o "$2" --one-caller-inline-max-function-size=20 --low-memory-unused -Oz \
    --reorder-functions-by-name --strip-debug --strip-producers --strip-target-features "${@:3}"
}
optimise "$scratch/second" "$second" &
optimise "$scratch/first" "$first" --zero-filled-memory
wait $!

script=$(<"$glue")
imports='"./app_bg.js": import0,'
[[ $script == *"$imports"* ]] || { echo "wasm-bindgen's glue has changed shape" >&2 && exit 1; }
printf '%s\nconst SECOND_MODULE = "%s";\n%s\n' \
  "${script/"$imports"/$imports placeholder: placeholders(),}" "$second" "$(<"$loader")" >"$glue"
