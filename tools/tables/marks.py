"""A letter for each line that calls something, so that the lines of a traceback tell releases apart.

The releases of a file are woven into one list of lines, in which a line that lasts is written once.
core/history/fingerprints.cpp computes the same letter.
"""

import array
import difflib
import itertools
import re
import string
from collections.abc import Iterable, Iterator

_LETTERS = string.ascii_letters
_OTHER = re.compile(rb"[^A-Za-z]+")
_LETTERS_READ = 32  # The end of a long line is often cut off or wrapped.
_MODULUS = 32749


def digest(line: bytes) -> int:
    """0 for a line that gets no letter."""
    if b"(" not in line and b"import " not in line:
        return 0
    number = 0
    for byte in _OTHER.sub(b"", line)[:_LETTERS_READ]:
        number = (number * 31 + byte) % _MODULUS
    return number + 1


def digests(content: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """Of each line; only those within a span can stand in a traceback."""
    lines = content.splitlines()
    found = array.array("H", bytes(2 * len(lines)))
    for index in {index for first, last in spans for index in range(first - 1, min(last, len(lines)))}:
        found[index] = digest(lines[index])
    return found.tobytes()


def _pieces(packed: bytes) -> list[tuple[int, int]]:
    """Each line with a letter, as the number of lines without one before it, and its digest."""
    pieces, skipped = [], 0
    for each in array.array("H", packed):
        skipped += not each
        if each:
            pieces.append((skipped, each))
            skipped = 0
    return pieces


def weave(changes: dict[int, bytes], count: int) -> Iterator[tuple[int, str]]:
    """`changes` has a file's digests by the release in which they change. Yields releases and their lines."""
    woven: list[tuple[tuple[int, int], int]] = []
    starts = list(changes)
    for start, end in zip(starts, [*starts[1:], count], strict=True):
        releases = (1 << end) - (1 << start)
        new = _pieces(changes[start])
        alive = [at for at, (_, having) in enumerate(woven) if start and having >> (start - 1) & 1]
        matcher = difflib.SequenceMatcher(None, [woven[at][0] for at in alive], new, autojunk=False)
        merged: list[tuple[tuple[int, int], int]] = []
        copied = taken = 0
        for old_at, new_at, size in matcher.get_matching_blocks():
            until = alive[old_at] if size else len(woven)
            merged += woven[copied:until] + [(piece, releases) for piece in new[taken:new_at]]
            for at in alive[old_at : old_at + size]:
                woven[at] = (woven[at][0], woven[at][1] | releases)
            copied, taken = until, new_at + size
            if size:
                copied = alive[old_at + size - 1] + 1
                merged += woven[until:copied]
        woven = merged
    for releases, run in itertools.groupby(woven, key=lambda each: each[1]):
        yield (
            releases,
            "".join(f"{skipped or ''}{_LETTERS[each % len(_LETTERS)]}" for (skipped, each), _ in run),
        )
