"""Setting a header on a reply that another part of the server makes."""

from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send


def with_header(send: Send, name: str, value: str, when: Callable[[], bool] = lambda: True) -> Send:
    """`when` is asked as the reply starts, which may be long after its request came."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start" and when():
            MutableHeaders(scope=message)[name] = value
        await send(message)

    return sending
