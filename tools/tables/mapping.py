"""Paddle's own table of what replaces each name of fluid, from the source of its manual."""

import re

from .sources import Places, Repository

_ROW = re.compile(
    r'^ *"\d+", *"`(paddle[\w.]+)\.(\w+) [^"]*", *"`(paddle[\w.]+)[^"]*", *"(True|False)"', re.MULTILINE
)


def read_mapping(name: str, places: Places) -> dict[tuple[str, str], list[str]]:
    """In the form of a release's hints. A namesake that the maker's converter refuses is left out."""
    repository = Repository(name, places)
    tables = [blob for path, blob in repository.tree("HEAD").items() if path.endswith("api_mapping_cn.rst")]
    return {
        (module, old): [new]
        for page in repository.contents(tables).values()
        for module, old, new, converts in _ROW.findall(page.decode(errors="replace"))
        if converts == "True" or not new.endswith(f".{old}")
    }
