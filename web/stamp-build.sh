#!/usr/bin/env bash
# Names the build, and writes the service worker with every file's hash.
set -euo pipefail
worker=$(cd "$(dirname "$0")" && pwd)/js/service-worker.js
cd "$TRUNK_STAGING_DIR"

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }

# Pictures for other sites and type declarations are of no use offline.
hashes() {
  find . -type f ! -name service-worker.js ! -name '*.png' ! -name '*.d.ts' | LC_ALL=C sort |
    while read -r file; do sha256 "$file"; done
}

if grep -q __TRUNK_ADDRESS__ index.html; then
  # Only `trunk serve` adds that reload script, and there a cache would hide each rebuild.
  build=development
else
  build=$({ hashes && cat "$worker" && echo "${WAVEBITS_URL:-}"; } | sha256 | cut -c1-16)
fi

# Link previews need a whole URL, which only the publisher knows.
page=$(<index.html)
page=${page/unstamped/$build}
[ -z "${WAVEBITS_URL:-}" ] || page=${page/preview.png/"${WAVEBITS_URL%/}/preview.png"}
printf '%s\n' "$page" >index.html
printf %s "$build" >build.txt

{
  echo "const BUILD = \"$build\";"
  echo "const FILES = {"
  hashes | sed -E 's|^([0-9a-f]+) +\./(.*)$|  "\2": "\1",|'
  echo "};"
  cat "$worker"
} >service-worker.js
