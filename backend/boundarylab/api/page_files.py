"""The page's files, each under an address that holds a digest of its content.

A browser may keep such an address for ever, since other content has another. Only the HTML is asked for again. It
is given the addresses of the day: in its own links, and in an import map for the modules, whose text stays as written.
"""

import base64
import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

INDEX = "index.html"
PAGES = {INDEX: ("js/main.js", "styles.css"), "embed.html": ("js/embedded/main.js", "embed.css")}
"""Each page's first module, and the name under which its style sheets are served as one."""
_PLOTLY = "plotly.min.js"

# Not from `mimetypes`: Windows' registry may call a script or a style sheet text/plain, which browsers refuse.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

_IMPORT = re.compile(r'^(?:import |(?:import|export) [^;"]*? from )"(\.[^"]+)";', re.MULTILINE)
_ON_DEMAND = re.compile(r'\bonDemand\("([^"]+)"\)')
_STYLE_SHEET = re.compile(r'\s*<link rel="stylesheet" href="([^"]+)">')
_LINK = re.compile(r'\b(href|src)="([^"]+)"')
_ADDRESSES = "<!-- The server puts the style sheet and the modules' addresses here. -->"


@dataclass(frozen=True)
class File:
    content: bytes
    packed: bytes
    kind: str
    digest: str
    script_hash: str = ""
    """Of the import map in it, which the content security policy must allow."""

    @classmethod
    def of(cls, content: bytes, suffix: str, script_hash: str = "") -> "File":
        digest = hashlib.sha256(content).hexdigest()[:12]
        return cls(content, gzip.compress(content, 6, mtime=0), _TYPES[suffix], digest, script_hash)


def read_page(folder: Path) -> Mapping[str, File]:
    """The files as they are now, by name. Only those that have changed are read again."""
    return _assemble(folder, tuple(_stamps(folder)))


def _stamps(folder: Path) -> Iterator[tuple[Path, tuple[int, ...]]]:
    for path in sorted(folder.rglob("[!.]*.*")):
        if path.suffix in _TYPES:
            status = path.stat()
            yield path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size)


@lru_cache(1024)
def _read(path: Path, _stamp: tuple[int, ...]) -> File:
    return File.of(path.read_bytes(), path.suffix)


@cache
def _plotly() -> File:
    return File.of(Path(str(distribution("plotly").locate_file(f"plotly/package_data/{_PLOTLY}"))).read_bytes(), ".js")


@lru_cache(1)
def _assemble(folder: Path, stamps: tuple[tuple[Path, tuple[int, ...]], ...]) -> Mapping[str, File]:
    files = {path.relative_to(folder).as_posix(): _read(path, stamp) for path, stamp in stamps}
    files[_PLOTLY] = _plotly()
    for page, (main, styles) in PAGES.items():
        source = files[page].content.decode()
        files[styles] = File.of(b"\n".join(files[name].content for name in _STYLE_SHEET.findall(source)), ".css")
        files[page] = _page(_STYLE_SHEET.sub("", source), main, styles, files)
    return files


def _page(source: str, main: str, styles: str, files: Mapping[str, File]) -> File:
    address = {name: f"./{name}?v={file.digest}" for name, file in files.items()}
    modules = {name: file.content.decode() for name, file in files.items() if name.startswith("js/")}
    first = _needed_by(main, modules)
    parts = {
        part: [address[name] for name in _needed_by(part, modules) if name not in first]
        for text in modules.values()
        for part in _ON_DEMAND.findall(text)
    }
    import_map = json.dumps({"imports": {f"./{name}": address[name] for name in [*modules, _PLOTLY]}})
    head = [
        f'<link rel="stylesheet" href="{address[styles]}">',
        f'<script type="importmap">{import_map}</script>',
        f'<script type="application/json" id="parts">{json.dumps(parts)}</script>',
        # Or the browser would learn of each module only from the one that imports it.
        *(f'<link rel="modulepreload" href="{address[name]}">' for name in first),
    ]
    linked = _LINK.sub(lambda link: f'{link[1]}="{address.get(link[2], link[2])}"', source)
    script_hash = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return File.of(linked.replace(_ADDRESSES, "\n    ".join(head)).encode(), ".html", f"sha256-{script_hash}")


def _needed_by(start: str, modules: Mapping[str, str]) -> list[str]:
    """A module, and all that it imports directly or not. One that is missing is left for the browser to report."""
    needed = [start] if start in modules else []
    for importer in needed:
        for written in _IMPORT.findall(modules[importer]):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(importer), written))
            if name in modules and name not in needed:
                needed.append(name)
    return needed
