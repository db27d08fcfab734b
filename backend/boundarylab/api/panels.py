"""One panel of a wall, from the request to its reply's JSON."""

from boundarylab.algorithms.run import Clock
from boundarylab.api import offered
from boundarylab.api.fitting import reply_to
from boundarylab.api.replies import to_json
from boundarylab.api.schemas import FitRequest, WallRequest, WantedIn
from boundarylab.catalog.model import Json


def panel_reply(wall: WallRequest, index: int, clock: Clock) -> bytes:
    panel = wall.panels[index]
    wanted: Json = {name: getattr(panel, name) for name in WantedIn.model_fields} | {"view": panel.view or wall.view}
    request = FitRequest.model_construct(points=wall.points, axes=wall.axes, **wanted)
    return to_json(reply_to(request, offered.entry(panel.model), clock))
