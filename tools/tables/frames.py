"""Where each function stands in each release, so that a traceback's line numbers tell the release.

A place is counted from the end of the function before it, so an edit changes one entry and not all below it.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

from . import marks
from .catalogue import Package, matches
from .release import Release, span

Spans = dict[tuple[str, str], tuple[int, int]]
_SELDOM_RUN = ["*test*", "*/cli/*", "*/convert_*", "*benchmark*", "*_tf_*", "*_flax_*", "*/testing/*"]


class Frames:
    def __init__(self) -> None:
        self.count = 0
        self.lifetimes: Counter[str] = Counter()
        self.files: dict[str, dict[int, Spans]] = defaultdict(dict)  # By the release in which they change.
        self.marks: dict[str, dict[int, bytes]] = defaultdict(dict)

    def add(self, release: Release) -> None:
        spans = release.spans
        for path in self.files.keys() | spans.keys():
            changes = self.files[path]
            if spans.get(path, {}) != next(reversed(changes.values()), {}):
                changes[self.count] = spans.get(path, {})
        for path in self.marks.keys() | release.marks.keys():
            if release.marks.get(path, b"") != next(reversed(self.marks[path].values()), b""):
                self.marks[path][self.count] = release.marks.get(path, b"")
        self.lifetimes.update(spans.keys())
        self.count += 1

    def lines(self, package: Package) -> Iterator[str]:
        """As many files as fit. Tracebacks mostly pass through the long-lived and shallow ones."""

        def rank(path: str) -> tuple[int, bool, int, int, str]:
            depth = path.count("/") - path.endswith("__init__.py")
            listed = (at for at, glob in enumerate(package.traced) if matches(path, [glob]))
            return (
                next(listed, len(package.traced)),
                matches(path, _SELDOM_RUN),
                depth,
                -self.lifetimes[path],
                path,
            )

        room = package.traced_kb * 1000
        for path in sorted(self.files, key=rank):
            if room <= 0 or not (tracks := _tracks(self.files[path])):
                continue
            line = "\t".join(["f", path, *tracks])
            room -= len(line)
            yield line
            if package.marked and (runs := list(marks.weave(self.marks[path], self.count))):
                yield "\t".join(["l", path, *(f"{span(having, self.count)} {run}" for having, run in runs)])


def _can_fail(shown: str) -> bool:
    if shown.startswith("<"):
        return shown[1:].partition(".")[0] not in sys.stdlib_module_names | {"typing_extensions", "six"}
    return shown not in ("__repr__", "__str__", "__len__", "__eq__", "__hash__", "extra_repr")


def _tracks(changes: dict[int, Spans]) -> list[str]:
    order: list[tuple[str, str]] = []
    for spans in reversed(changes.values()):  # What newer releases lack goes after its old neighbour.
        known, at = set(order), 0
        for key in sorted(spans, key=spans.__getitem__):
            if key in known:
                at = order.index(key) + 1
            elif _can_fail(key[0]):
                order.insert(at, key)
                at += 1
    steps: dict[tuple[str, str], list[tuple[int, str]]] = {key: [] for key in order}
    for release, spans in changes.items():
        line = 0
        for key in order:
            place = "-"
            if key in spans:
                first, last = spans[key]
                place, line = f"{first - line},{last - first}", last
            if place != (steps[key][-1][1] if steps[key] else "-"):
                steps[key].append((release, place))
    return [" ".join([key[0], *(f"{release}:{place}" for release, place in steps[key])]) for key in order]
