"""The letters of lines, woven over releases."""

import random
import unittest

from tables import marks


def letters(source: str) -> bytes:
    return marks.digests(source.encode(), [(2, 10_000)])


class Marks(unittest.TestCase):
    def test_the_letters_are_those_that_the_core_expects(self) -> None:
        sources = ["def run():\n  load()\n" + "  # why\n" * count + "  step()\n" for count in range(3)]
        woven = list(marks.weave(dict(enumerate(map(letters, sources))), 4))
        self.assertEqual(woven, [(0b1111, "1g"), (0b0001, "X"), (0b0010, "1X"), (0b1100, "2X")])

    def test_each_release_can_be_read_back(self) -> None:
        chance = random.Random(1)
        lines: list[str] = []
        changes = {}
        for release in range(2, 40):
            at = chance.randint(0, len(lines))
            lines[at : at + chance.randint(0, 3)] = chance.choices(
                ["a()", "b()", "c()", ""], k=chance.randint(0, 6)
            )
            changes[release] = letters("\n".join(lines)) if release != 20 else b""
        woven = list(marks.weave(changes, 40))
        for release, packed in changes.items():
            alone = "".join(run for _, run in marks.weave({0: packed}, 1))
            self.assertEqual("".join(run for having, run in woven if having >> release & 1), alone)
        self.assertRegex(alone, "[A-Za-z]{2}")
