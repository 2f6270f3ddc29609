"""Paddle's public API from its reference manual, which has a branch for each series."""

import re

from packaging.version import Version

from .catalogue import Package
from .linker import Linker
from .release import Metadata, Release, Signature
from .sources import Places, Repository

_BRANCH = re.compile(r"release/(\d\.\d+)(?:-beta)?")
_FOLDERS = ["docs/api", "doc/paddle/api", "doc/fluid/api_cn"]  # The first that a branch has is its own.
_ENTRY = re.compile(r"^\.\. +py:(function|class|method):: *(paddle\.[\w.]*\w)(?:\((.*)\))?", re.MULTILINE)
_MAPPING = re.compile(
    r'^ *"\d+", *"`(paddle[\w.]+) [^"]*", *"`(paddle[\w.]+)[^"]*", *"(True|False)"', re.MULTILINE
)
# The manual of 2.5 still has the pages of paddle.fluid, of whose layers and optimizers that release has few.
_STALE_PAGES = {"2.5": "paddle.fluid."}


def _signature(text: str) -> Signature:
    flat = re.sub(r"\([^()]*\)|\[[^\[\]]*\]|'[^']*'|\"[^\"]*\"", "", text)
    return Signature(tuple(re.findall(r"(?:^|,)\s*(\w+)", flat)), "**" in flat)


class Manual:
    def __init__(self, package: Package, places: Places) -> None:
        self.repository = Repository(package.manual, places)
        names = (
            self.repository.git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").decode().split()
        )
        # A series' own branch sorts before that of its beta, and so wins.
        self.branches = {
            Version(found[1]): found[0]
            for found in map(_BRANCH.fullmatch, sorted(names, reverse=True))
            if found
        }

    def versions(self) -> list[Version]:
        return [version for version in self.branches if version >= Version("1.5")]

    def read(self, version: Version, linker: Linker) -> Release:
        tree = self.repository.tree(self.branches[version])
        folder = next(each for each in _FOLDERS if sum(path.startswith(each + "/") for path in tree) > 1)
        pages = [
            blob for path, blob in tree.items() if path.startswith(folder + "/") and path.endswith(".rst")
        ]
        release = Release(str(version), Metadata(self.month(version)), partial=True)
        stale = _STALE_PAGES.get(str(version))
        for page in self.repository.contents(pages).values():
            for kind, path, arguments in _ENTRY.findall(page.decode(errors="replace")):
                if stale and path.startswith(stale):
                    release.modules.setdefault(path.rpartition(".")[0], {})
                else:
                    self.add(release, kind, path, arguments)
        tables = [blob for path, blob in tree.items() if path.endswith("api_mapping_cn.rst")]
        for page in self.repository.contents(tables).values():
            for old, new, _ in _MAPPING.findall(page.decode(errors="replace")):
                module, _, name = old.rpartition(".")
                release.hints[module, name] = [new]
        release.packages = set(release.modules)
        return release

    def month(self, version: Version) -> str:
        """When the branch left the main line."""
        fork = self.repository.git("merge-base", "HEAD", self.branches[version]).decode().strip()
        return self.repository.month(fork)

    @staticmethod
    def add(release: Release, kind: str, path: str, arguments: str) -> None:
        module, _, name = path.rpartition(".")
        if not module.islower():  # A method.
            return
        release.modules.setdefault(module, {})[name] = path
        if arguments:
            call = f"{name}.__init__" if kind == "class" and name[0].isupper() else name
            release.calls.setdefault(call, {})[module] = _signature(arguments)
        while module := module.rpartition(".")[0]:
            release.modules.setdefault(module, {})
