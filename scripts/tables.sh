# shellcheck shell=bash
# The generator of rules/reference/history/, in tools/tables/. docs/releases.md describes it.

# Sets TABLES_ENV. It is a Python of its own, since only the newest can parse every release.
need_tables_python() {
  need git "${DOWNLOAD_PACKAGES[@]}"
  need_micromamba
  need_conda TABLES_ENV tables
}

tables_python() {
  need_tables_python
  PYTHONPATH=$PWD/tools PYTHONPYCACHEPREFIX=$PWD/build/pycache "$TABLES_ENV/bin/python3" "$@"
}

tables() { tables_python -m tables --cache "$CACHE/releases" "$@"; }

trial() {
  build_native
  tables_python -m tables.trials --cache "$CACHE/releases" "$@"
}

# What the monthly workflow runs. Leaves the text of a pull request in build/renewal/body.md.
renew() {
  local folder=build/renewal
  mkdir -p "$folder"
  build_native
  need_toolchain
  cp build/native/whycrash "$folder/before"
  tables --builds "$@" | tee "$folder/read.txt"
  tables --import-names "$@" | tee -a "$folder/read.txt"
  build_native
  # A verdict that moves is for the reviewer to judge, and no failure. Status 2 is one.
  node tools/verdicts/main.mjs --against "$folder/before" >"$folder/verdicts.txt" || (($? == 1))
  node tools/verdicts/main.mjs --renew >/dev/null || (($? == 1))
  {
    printf 'Written by ./dev renew. A new row of builds needs a look at which GPUs it has code for.\n\n'
    printf '## Verdicts that moved\n\n~~~\n%s\n~~~\n\n' "$(head -c 40000 "$folder/verdicts.txt")"
    printf '## What was read\n\n~~~\n%s\n~~~\n' "$(cat "$folder/read.txt")"
  } >"$folder/body.md"
}
