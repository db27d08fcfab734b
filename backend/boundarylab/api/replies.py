"""JSON replies that take NumPy arrays as they are. NaN and infinity become null."""

from typing import Any

import orjson
from fastapi.responses import JSONResponse


def to_json(content: Any) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)


class JsonReply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)
