"""The one door through which the page calls the package: JSON in, JSON out."""

import base64
import importlib
import json
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any

from mmstats.display import Block, Bullets, Heading, Table
from mmstats.errors import InputError, Notice
from mmstats.parallel.progress import listening
from mmstats.results import plain


def answer(request: str, arguments: str, goes_on: Callable[[str, float], bool] = lambda *_: True) -> str:
    """Call a function named as in "fights.start". `goes_on` hears of its progress, and can cancel it.

    The answer has its `value` and `notices`; or an `error` for bad input; or the module that is `missing`,
    which the page then loads; or says that it was `cancelled`.
    """

    def listen(label: str, share: float) -> None:
        if not goes_on(label, share):
            raise CancelledError

    module, _, function = request.partition(".")
    reply: dict[str, Any]
    with warnings.catch_warnings(record=True) as caught, listening(listen):
        warnings.simplefilter("always")
        try:
            call = getattr(importlib.import_module(f"{__package__}.{module}"), function)
            reply = {"value": plain(call(**json.loads(arguments)))}
            told = (str(each.message) for each in caught if issubclass(each.category, Notice))
            reply["notices"] = list(dict.fromkeys(told))
        except InputError as error:
            reply = {"error": str(error)}
        except ModuleNotFoundError as error:
            reply = {"missing": error.name}
        except CancelledError:
            reply = {"cancelled": True}
    return json.dumps(reply)


def encoded(data: bytes | bytearray) -> str:
    return base64.b64encode(data).decode()


def decoded(text: str) -> bytes:
    return base64.b64decode(text)


def plain_blocks(blocks: Sequence[Block]) -> list[dict[str, Any]]:
    """What a value prints, for the page to lay out."""

    def plain_block(block: Block) -> dict[str, Any]:
        if isinstance(block, Table):
            return {"kind": "table", "header": block.header, "rows": block.rows, "labels": block.labels}
        if isinstance(block, Bullets):
            return {"kind": "bullets", "items": block.items}
        return (
            {"kind": "heading", "text": block.text}
            if isinstance(block, Heading)
            else {"kind": "text", "text": block}
        )

    return [plain_block(block) for block in blocks if block and getattr(block, "items", True)]
