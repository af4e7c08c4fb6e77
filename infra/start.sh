#!/usr/bin/env bash
# `npm start`: sets up, then becomes the command, so that signals and the exit code pass straight through.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

bash "$root/infra/setup.sh"
cd "${INIT_CWD:-.}"
exec node "$root/dist/cli/main.js" "$@"
