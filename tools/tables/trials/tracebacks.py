"""Do the frames of a traceback from a real installation tell its version?"""

import json
import random
import re
import subprocess
import tomllib
from collections import Counter
from pathlib import Path

from packaging.version import Version

from ..catalogue import Package
from ..reading import describe
from ..sources import Conda, run
from .bench import Bench

HERE = Path(__file__).parent


def provoke(bench: Bench, package: Package, workload: str) -> dict[str, list[str]]:
    """Tracebacks by version, from the newer half of all that is offered, whether or not it was read."""
    offered = sorted(each for each in Conda(package, bench.places).versions() if not each.is_prerelease)
    chance = random.Random(f"{bench.seed} {package.name}")
    logs = {}
    for version in map(str, chance.sample(offered[len(offered) // 2 :], 2)):
        try:
            request = bench.conda_request(f"{package.name}=={version}")
            python = bench.environment(package, request, bench.python_for(package, version))
            arguments = [str(HERE / "inject.py"), package.modules[0], str(bench.seed), "12"]
            output = run(python, "-I", *arguments, stdin=workload.encode(), env={"HF_HUB_OFFLINE": "1"})
            logs[version] = json.loads(output.splitlines()[-1])
        except subprocess.CalledProcessError as error:
            print(f"{package.name} {version} does not run: {describe(error)}")
    return logs


def tracebacks(bench: Bench) -> None:
    tally: Counter[str] = Counter()
    for name, workload in tomllib.loads((HERE / "workloads.toml").read_text()).items():
        package = bench.catalogue[name]
        kept = bench.places.cache / "trials" / f"tracebacks-{bench.seed}" / f"{name}.json"
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(provoke(bench, package, workload)))
        newest = ".".join(map(str, package.series_of(Version(bench.versions_read(name)[-1]))))
        for version, logs in json.loads(kept.read_text()).items():
            own: Counter[str] = Counter()
            ranges: Counter[str] = Counter()
            for log in logs:
                value = bench.diagnose(log)["facts"].get(f"package.{name}", {}).get("value", "")
                frames = log.count(f"packages/{package.modules[0]}/")
                own.update(judge(value, Version(version), frames))
                ranges[value] += 1
                # No table can rule out a release that is yet to come.
                own["of those, the newest series or later"] += frames >= 3 and value == f">={newest}"
            was_read = "read" if version in bench.versions_read(name) else "not read"
            print(name, version, was_read, dict(own), dict(ranges), flush=True)
            tally += own
    print(dict(tally))


def judge(value: str, version: Version, frames: int) -> list[str]:
    """`value` reads "4.40.x", "4.40.x to 4.42.x", ">=4.40" or "<4.41"."""
    ends = [Version(end).release for end in re.findall(r"\d+(?:\.\d+)*", value)]
    marks = ["tracebacks", *(["of three frames"] if frames >= 3 else [])]
    if not ends:
        return marks
    own = version.release[: len(ends[0])]
    holds = (
        own >= ends[0]
        if value[0] == ">"
        else own < ends[0]
        if value[0] == "<"
        else ends[0] <= own <= ends[-1]
    )
    is_narrow = frames >= 3 and holds and len(ends) == 1 and value[0].isdigit()
    return [
        *marks,
        "inferred",
        "right" if holds else "wrong",
        *(["of those, one series"] if is_narrow else []),
    ]
