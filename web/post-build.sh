#!/usr/bin/env bash
# Trunk's post-build hook. Cuts the page's wasm, completes the scripts, and stamps the build.
set -euo pipefail
web=$(cd "$(dirname "$0")" && pwd)
cd "$TRUNK_STAGING_DIR"

[ "${TRUNK_PROFILE:-}" != release ] || "$web/split.sh"

glue=$(echo app-*.js)
on_demand=$(find . -path './opcodes/*' -o -name 'app-*.wasm' ! -name '*_bg.wasm' | LC_ALL=C sort)
{
  echo "const ON_DEMAND = ["
  sed -E 's|^\./(.*)|  "\1",|' <<<"$on_demand"
  echo "];"
  cat "$web/js/on-demand.js"
} >>"$glue"

printf '\n%s\n' "$(<"$web/package/node.js")" >>module.js

"$web/stamp-build.sh"
