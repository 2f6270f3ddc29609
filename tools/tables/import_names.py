"""Writes rules/reference/modules.tsv: the package that provides each import name.

Each of a channel's Python packages lists its files. Those name its modules, and its project on PyPI.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import requests
from conda_package_streaming.url import stream_conda_info
from packaging.utils import canonicalize_name

from .sources import Places, download, search

_SUBDIRS = ("noarch", "linux-64")
_READERS = 8
# A package that nothing depends on is still read if it builds on one of these.
_FIELD = {"pytorch", "tensorflow", "jax", "transformers", "onnx", "numpy", "pillow", "opencv", "scikit-learn"}
_MODULE = re.compile(r"site-packages/([A-Za-z]\w*)(?:/__init__\.py|\.py|(?:\.[\w-]+)?\.so|/(.+\.(?:py|so)))$")
_PROJECT = re.compile(r"site-packages/([\w.]+)-\d[^/]*\.(?:dist|egg)-info")
_RECIPE = re.compile(r"info/recipe/(?:meta|recipe)\.yaml")
_FROM_PYPI = re.compile(r"https?://(?:pypi\.(?:python\.org|org|io)|files\.pythonhosted\.org)/packages/")
OWN_NAMES = Path(__file__).with_name("own-names.txt")


@dataclass(frozen=True)
class Provider:
    project: str
    modules: frozenset[str]
    dependants: int


def address_of(places: Places) -> str:
    """micromamba knows where a channel's name leads."""
    return str(search(places, "python")[0]["url"]).rsplit("/", 2)[0]


def newest_builds(channel: str) -> dict[str, dict[str, Any]]:
    newest: dict[str, dict[str, Any]] = {}
    for subdir in _SUBDIRS:
        listing = json.loads(download(f"{channel}/{subdir}/repodata.json"))
        for filename, build in (listing.get("packages", {}) | listing.get("packages.conda", {})).items():
            needs = {each.split()[0] for each in build.get("depends", [])}
            is_newer = build.get("timestamp", 0) >= newest.get(build["name"], {}).get("timestamp", 0)
            if "python" in needs and is_newer:
                newest[build["name"]] = build | {"needs": needs, "url": f"{channel}/{subdir}/{filename}"}
    return newest


def files_of(address: str, kept: Path) -> list[str]:
    """The files directly in its packages; none unless it was built from PyPI.

    Otherwise its name on PyPI may be a stranger's.
    """
    if kept.exists():
        return kept.read_text().splitlines()
    files: list[str] = []
    recipe = ""
    with requests.Session() as session:  # Only the archive's description is downloaded.
        for archive, member in stream_conda_info(address, session):
            if member.name in ("info/files", "info/paths.json") or _RECIPE.fullmatch(member.name):
                text = archive.extractfile(member).read().decode(errors="replace")
                if _RECIPE.fullmatch(member.name):
                    recipe = text
                else:
                    files = text.splitlines() if member.name == "info/files" else _paths(text)
            if files and recipe:
                break
    files = [path for path in files if path.partition("site-packages/")[2].count("/") < 2]
    kept.write_text("\n".join(files) if _FROM_PYPI.search(recipe) else "")
    return kept.read_text().splitlines()


def _paths(listing: str) -> list[str]:
    return [entry["_path"] for entry in json.loads(listing)["paths"]]


def provider_of(files: Iterable[str], dependants: int) -> Provider | None:
    """Nothing for a package that bundles several projects, or none."""
    projects, modules = set(), set()
    for path in files:
        if project := _PROJECT.search(path):
            projects.add(canonicalize_name(project[1]))
        elif (module := _MODULE.search(path)) and not module[2]:  # A namespace belongs to no one package.
            modules.add(module[1])
    return Provider(projects.pop(), frozenset(modules), dependants) if len(projects) == 1 else None


def _letters(name: str) -> str:
    return re.sub(r"^(?:python|py)(?=..)|(?:python|py)$|[^a-z0-9]", "", name.lower())


def choose(module: str, providers: list[Provider]) -> str | None:
    """Many packages ship a stray `tests` or `utils`, so a module has to be what its package is about."""
    namesakes = [each for each in providers if _letters(each.project) == _letters(module)]
    if namesakes:
        return max(namesakes, key=lambda each: (each.dependants, each.project)).project
    only = providers[0]
    is_its_purpose = len(providers) == 1 and len(only.modules) == 1 and only.dependants > 1
    return only.project if is_its_purpose else None


def write_import_names(reference: Path, places: Places) -> None:
    builds = newest_builds(address_of(places))
    dependants = Counter(name for build in builds.values() for name in build["needs"])
    wanted = [build for name, build in builds.items() if dependants[name] or build["needs"] & _FIELD]
    folder = places.cache / "import-names"
    folder.mkdir(exist_ok=True)

    def read(build: dict[str, Any]) -> Provider | None:
        files = files_of(build["url"], folder / build["url"].rpartition("/")[2])
        return provider_of(files, dependants[build["name"]])

    providers: dict[str, list[Provider]] = defaultdict(list)
    with ThreadPoolExecutor(_READERS) as readers:
        for provider in filter(None, readers.map(read, wanted)):
            for module in provider.modules:
                providers[module].append(provider)
    own = {word for line in OWN_NAMES.read_text().splitlines() for word in line.partition("#")[0].split()}
    rows = {
        module: project
        for module in providers.keys() - own - sys.stdlib_module_names
        if (project := choose(module, providers[module]))
    }
    (reference / "modules.tsv").write_text("".join(f"{name}\t{rows[name]}\n" for name in sorted(rows)))
    print(f"import names: {len(rows)}, from {len(wanted)} packages", flush=True)
