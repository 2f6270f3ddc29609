"""./dev tables: renews rules/reference/history/ from the packages' releases."""

import argparse
import gc
import math
import subprocess
import sys
import time
from pathlib import Path

from .builds import renew_builds
from .catalogue import CATALOGUE, read_catalogue
from .history import History
from .import_names import write_import_names
from .reading import OutOfTime, Shelf, describe
from .sources import Places
from .table import lost_releases, write_tables
from .written import Written

UNFINISHED = 3


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev tables", description=__doc__)
    parser.add_argument("packages", nargs="*", help="read only these; default: all of the catalogue")
    parser.add_argument("--cache", type=Path, required=True, help="where what has been read is kept")
    parser.add_argument("--catalogue", type=Path, default=CATALOGUE)
    parser.add_argument("--reference", type=Path, default=Path("rules/reference"), help="where the tables go")
    parser.add_argument("--channel", default=Places.channel, help="a conda channel")
    parser.add_argument("--index", default=Places.index, help="an index of wheels; empty for none")
    parser.add_argument("--github", default=Places.github, help="the address of a repository")
    parser.add_argument(
        "--minutes", type=float, default=math.inf, help=f"stop reading then, with status {UNFINISHED}"
    )
    parser.add_argument("--only", choices=["read", "write"], help="do one half of the work")
    parser.add_argument("--builds", action="store_true", help="also add new releases to the tables of builds")
    parser.add_argument("--import-names", action="store_true", help="write modules.tsv, and nothing else")
    parser.add_argument(
        "--makers", default="", help="an address to ask in place of the frameworks' own indexes"
    )
    return parser.parse_args()


def write(shelves: dict[str, Shelf], folder: Path) -> int:
    """A table stays as it is if the cache has none of its releases."""
    modules = {
        module for shelf in shelves.values() for module in shelf.package.modules
    } | sys.stdlib_module_names
    histories = {
        name: History(shelf.package, shelf.releases(), modules)
        for name, shelf in shelves.items()
        if shelf.versions()
    }
    losses = [
        f"{name} {', '.join(lost)}"
        for name, history in histories.items()
        if (lost := lost_releases(history, folder / f"{name}.tsv"))
    ]
    if losses:
        print(
            f"No table was written: they would lose {'; '.join(losses)}. Read these, or delete theirs.",
            file=sys.stderr,
        )
        return 1
    tables: dict[str, History | Written] = {}
    for name, shelf in shelves.items():
        if name in histories and len(histories[name].versions) > 1:
            tables[name] = histories[name]
        elif (folder / f"{name}.tsv").exists():
            tables[name] = Written(shelf.package, folder)
    write_tables(tables, folder)
    return 0


def main() -> int:
    given = arguments()
    gc.disable()  # Trees and outlines hold few cycles, and looking for them doubles the time.
    catalogue = read_catalogue(given.catalogue)
    if unknown := set(given.packages) - catalogue.keys():
        sys.exit(f"{given.catalogue} does not list {', '.join(sorted(unknown))}")
    places = Places(given.cache.absolute(), given.channel, given.index, given.github)
    places.cache.mkdir(parents=True, exist_ok=True)
    if given.import_names:
        write_import_names(given.reference, places)
        return 0
    shelves = {name: Shelf(package, places) for name, package in catalogue.items()}
    deadline = time.monotonic() + given.minutes * 60
    failed = False
    for name in [] if given.only == "write" else given.packages or catalogue:
        started = time.monotonic()
        try:
            shelves[name].fill(deadline)
        except OutOfTime:
            print(f"Out of time at {name}. Run the same command again to go on.", file=sys.stderr)
            return UNFINISHED
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"{name} could not be read: {describe(error)}", file=sys.stderr)
            failed = True
        gc.collect()
        print(
            f"{name}: {len(shelves[name].versions())} releases, {time.monotonic() - started:.0f} s",
            flush=True,
        )
    if failed or given.only == "read":
        return int(failed)
    if given.builds:
        renew_builds(given.reference, given.index, given.makers)
    return write(shelves, given.reference / "history")


sys.exit(main())
