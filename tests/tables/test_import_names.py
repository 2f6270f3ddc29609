"""./dev tables --import-names, on a made-up channel."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import stand_in

FROM_PYPI = "https://pypi.org/packages/source/x.tar.gz"
PACKAGES = [  # Its name, files and dependencies, and where its source is from.
    ("python", [], "", ""),
    ("py_gizmo", ["gizmo/__init__.py", "tests/__init__.py"], "python numpy", FROM_PYPI),
    ("soup_kitchen", ["sk4/__init__.py"], "python", FROM_PYPI),
    ("ladle", ["ladle.py", "sk4/extra/__init__.py"], "python numpy soup_kitchen", FROM_PYPI),
    ("spoon", ["cutlery/__init__.py"], "python numpy soup_kitchen", FROM_PYPI),
    ("dataset", ["dataset/__init__.py"], "python numpy", FROM_PYPI),
    ("lodger", ["lodger/__init__.py"], "python numpy", "https://github.com/someone/lodger.tar.gz"),
    ("hermit", ["hermit/__init__.py"], "python", FROM_PYPI),
]


class ImportNames(unittest.TestCase):
    def test_only_names_that_are_safe_to_install(self) -> None:
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, files, depends, source in PACKAGES:
            stand_in.add_to_channel(
                root / "channel", name, "1.0", dict.fromkeys(files, ""), 1, depends, source
            )
        server = stand_in.serve(root)
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        channel = f"http://127.0.0.1:{server.server_port}/channel"
        options = ["--cache", root / "cache", "--reference", root, "--channel", channel, "--import-names"]
        subprocess.run([sys.executable, "-m", "tables", *map(str, options)], check=True, capture_output=True)
        self.assertEqual(
            (root / "modules.tsv").read_text(), "gizmo\tpy-gizmo\nladle\tladle\nsk4\tsoup-kitchen\n"
        )
