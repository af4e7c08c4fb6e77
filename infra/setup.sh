#!/usr/bin/env bash
# Brings a checkout's packages and build up to date. Prints only to stderr, and nothing if there is nothing to do.
set -euo pipefail
cd "$(dirname "$0")/.."
exec >&2 </dev/null

# Versions are compared rather than file times, which git changes on every checkout.
packages_are_current() {
  node -e '
    const wanted = require("./package-lock.json").packages;
    const installed = require("./node_modules/.package-lock.json").packages;
    const isCurrent = ([path, { version, optional }]) =>
      path in installed ? installed[path].version === version : path === "" || optional;
    process.exit(Object.entries(wanted).every(isCurrent) ? 0 : 1);
  ' 2>/dev/null
}

build_is_current() {
  [[ -f dist/.built && -d prisma/generated ]] || return 1
  [[ -z $(find activities cli clients core datasets ecosystems grader infra library operations prisma web workers \
    workflows package.json package-lock.json -path prisma/generated -prune -o -type f -newer dist/.built -print) ]]
}

# Two commands may start at once. macOS has no flock, and does without.
if command -v flock >/dev/null; then
  exec 9<infra
  flock 9
fi

if ! packages_are_current; then
  echo 'Installing packages'
  # Install scripts would compile optional SSH add-ons, which is slow. Prisma fetches its engine when it needs it.
  npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error
fi

if ! build_is_current; then
  echo 'Building Taskmill'
  node --import tsx infra/build.ts
fi
