"""Made-up packages, offered as a conda channel, a git repository and an index of wheels on this machine."""

import functools
import hashlib
import http.server
import io
import json
import subprocess
import tarfile
import textwrap
import threading
import zipfile
from pathlib import Path

Files = dict[str, str]


def headers(name: str, version: str, needs: list[str]) -> str:
    return f"Name: {name}\nVersion: {version}\nRequires-Python: >=3.8.1\n" + "".join(
        f"Requires-Dist: {each}\n" for each in needs
    )


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
    )


def add_to_channel(
    channel: Path, name: str, version: str, files: Files, timestamp: int, depends: str = "", source: str = ""
) -> None:
    record = {
        "name": name,
        "version": version,
        "build": "py_0",
        "build_number": 0,
        "depends": depends.split(),
        "subdir": "noarch",
        "noarch": "python",
        "timestamp": timestamp * 1000,
    }
    members = {f"site-packages/{path}": textwrap.dedent(text).lstrip("\n") for path, text in files.items()}
    members[f"site-packages/{name}-{version}.dist-info/METADATA"] = headers(name, version, [])
    members |= {"info/index.json": json.dumps(record), "info/files": "\n".join(members)}
    members["info/recipe/meta.yaml"] = f"source:\n  url: {source}\n"
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        for path, text in members.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    content, filename = buffer.getvalue(), f"{name}-{version}-py_0.tar.bz2"
    write(channel / "noarch" / filename, content)
    listing = channel / "noarch/repodata.json"
    packages = json.loads(listing.read_text())["packages"] if listing.exists() else {}
    packages[filename] = record | {
        "size": len(content),
        "sha256": hashlib.sha256(content).hexdigest(),
        "md5": hashlib.md5(content).hexdigest(),
    }
    write(listing, json.dumps({"info": {"subdir": "noarch"}, "packages": packages}))
    write(channel / "linux-64/repodata.json", json.dumps({"info": {"subdir": "linux-64"}, "packages": {}}))


def add_tag(repository: Path, tag: str, files: Files, date: str) -> None:
    def git(*arguments: str) -> None:
        env = {"PATH": "/usr/bin:/bin:/usr/local/bin", "GIT_COMMITTER_DATE": f"{date}T12:00:00Z"}
        subprocess.run(
            ["git", "-C", repository, "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments],
            check=True,
            capture_output=True,
            env=env,
        )

    repository.mkdir(parents=True, exist_ok=True)
    git("init")
    git("rm", "-rf", "--ignore-unmatch", ".")
    for path, text in files.items():
        write(repository / path, text)
    git("add", "-A")
    git("commit", "--allow-empty", "-m", tag)
    git("tag", tag)


def add_wheel(
    index: Path, filename: str, files: Files, needs: list[str], uploaded: str = "2024-06-01"
) -> None:
    name, version = filename.split("-")[:2]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in (
            files | {f"{name}-{version}.dist-info/METADATA": headers(name, version, needs)}
        ).items():
            archive.writestr(path, textwrap.dedent(text).lstrip("\n"))
    folder = index / name.replace("_", "-")
    write(folder / filename, buffer.getvalue())
    write(folder / f"{filename}.metadata", headers(name, version, needs))
    listed = (
        json.loads((folder / "index.json").read_text())["files"] if (folder / "index.json").exists() else []
    )
    listed.append({"filename": filename, "url": filename.replace("+", "%2B"), "upload-time": uploaded})
    write(folder / "index.json", json.dumps({"files": listed}))
    write(
        folder / "index.html",
        "".join(f'<a href="{each["url"]}#sha256=0">{each["filename"]}</a>\n' for each in listed),
    )


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if "json" in self.headers.get("Accept", ""):
            self.path += "index.json"
        super().do_GET()

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(folder: Path) -> http.server.HTTPServer:
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(_Handler, directory=str(folder))
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
