import json
import textwrap

import pytest

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.replies import to_json
from boundarylab.api.schemas import FitRequest
from boundarylab.own.offers import ModelsOfFile


class File:
    """A file of models as a lab holds it, without the network."""

    def __init__(self, path, text):
        self.path = path
        self.text = textwrap.dedent(text)
        path.write_text(self.text, encoding="utf-8")
        self.models = ModelsOfFile(path)
        self.models.start()

    def fit(self, model, data, clock=None, **fields):
        request = FitRequest.model_validate({"points": data, "view": {"resolution": 64}, **fields})
        return json.loads(to_json(reply_to(request, self.models.offer.entries[model], clock or Clock())))

    def place_of(self, code):
        """How a panel names the line that holds this code."""
        number, line = next((i, line) for i, line in enumerate(self.text.split("\n"), 1) if code in line)
        return f"\n{self.path.name}, line {number}\n{line.strip()}"


@pytest.fixture(scope="module")
def file_of(tmp_path_factory):
    opened = []

    def make(text):
        opened.append(File(tmp_path_factory.mktemp("models") / "mïne.py", text))
        return opened[-1]

    yield make
    for file in opened:
        file.models.stop()
