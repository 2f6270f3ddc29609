"""What is kept of one release. A table is made from a run of these."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Signature(NamedTuple):
    keywords: tuple[str, ...]
    takes_any: bool = False


@dataclass
class Metadata:
    month: str = ""
    python: str = ""  # A range.
    needs: dict[str, str] = field(default_factory=dict)  # Package to range.


@dataclass
class Release:
    version: str
    metadata: Metadata = field(default_factory=Metadata)
    # Module to name to the path where that is defined.
    modules: dict[str, dict[str, str]] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)  # The modules that are folders.
    outlined: set[str] = field(default_factory=set)
    borrowed: set[str] = field(default_factory=set)  # Names that a module imports only for its own use.
    # Errors name a class without its module, so these two do as well.
    members: dict[str, set[str]] = field(default_factory=dict)
    bases: dict[str, set[str]] = field(default_factory=dict)
    # "function" or "Class.method", to its module, to its keywords.
    calls: dict[str, dict[str, Signature]] = field(default_factory=dict)
    # A deprecated name within a class, function or module, to the names that its warning mentions.
    hints: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    # File to (function as a traceback shows it, its qualified name) to its first and last line.
    spans: dict[str, dict[tuple[str, str], tuple[int, int]]] = field(default_factory=dict)
    marks: dict[str, bytes] = field(default_factory=dict)  # File to the digests of its lines.
    imports: set[str] = field(default_factory=set)  # Of other packages' names, on import and unguarded.
    mentions: set[str] = field(default_factory=set)  # Of other packages' names, anywhere.
    formats: dict[str, set[str]] = field(default_factory=dict)

    def inherited(self, name: str) -> list[str]:
        """The class and all its bases, nearest first."""
        order = [name]
        for each in order:
            order += sorted(self.bases.get(each, set()).difference(order))
        return order

    def has(self, path: str) -> bool:
        module, _, name = path.rpartition(".")
        return path in self.modules or name in self.modules.get(module, ())


def is_public(path: str) -> bool:
    return not path.startswith("_") and "._" not in path and ".src." not in path


def span(releases: int, count: int) -> str:
    """As in "0-3,7,9-": the last runs to the newest release, and so stays as it is when one is added."""
    runs = []
    at = 0
    while releases >> at:
        first = at = at + ((releases >> at) & -(releases >> at)).bit_length() - 1
        while releases >> at & 1:
            at += 1
        runs.append(f"{first}-" if at == count else str(first) if at == first + 1 else f"{first}-{at - 1}")
    return ",".join(runs)


def releases_in(text: str, count: int) -> int:
    """The reverse of `span`."""
    releases = 0
    for run in text.split(","):
        first, dash, last = run.partition("-")
        releases |= (1 << (int(last) + 1 if last else count if dash else int(first) + 1)) - (1 << int(first))
    return releases
