"""A model lives in its own folders. Nothing that all models share may know one of them, or one of their parameters."""

import re
from pathlib import Path

from boundarylab.catalog.entries import CATALOG

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "backend/boundarylab"
# Everyday words, and the two parameters that shared code declares: for any model that asks for them.
SHARED_WORDS = {"linear", "init", "metric", "members", "standardize"}
# The list of models, and what the two ensembles of trees share between themselves.
NOT_SHARED = {"entries.py", "ensemble.py"}


def shared_files():
    yield from (ROOT / "frontend/js").rglob("*.js")
    for folder in ("api", "core", "evaluation", "export", "data", "boundaries"):
        yield from (PACKAGE / folder).rglob("*.py")
    yield from (PACKAGE / "export").rglob("*.txt")
    yield from (file for file in (PACKAGE / "catalog").glob("*.py") if file.stem not in CATALOG)


def test_no_shared_code_names_a_model_or_a_parameter():
    variants = [variant for entry in CATALOG.values() for variant in entry.variants.values()]
    names = {*CATALOG, *(name for variant in variants for name in variant.params.model_fields)}
    names |= {field for variant in variants for field in variant.figures} | {"centers"}
    words = "|".join(name for name in names - SHARED_WORDS if len(name) > 1)
    naming = re.compile(rf"""["'](?:{words})["']|\b(?:params|summary|suits|values)\??\.(?:{words})\b""")
    comments = re.compile(r'""".*?"""|/\*.*?\*/', re.DOTALL)
    files = [file for file in shared_files() if file.name not in NOT_SHARED]
    found = {file.name: naming.findall(comments.sub("", file.read_text(encoding="utf-8"))) for file in files}
    assert len(files) > 150
    assert {name: named for name, named in found.items() if named} == {}
