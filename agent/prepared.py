"""An answer that was written before its turn, such as feedback on a posted set."""

from typing import Any

from pydantic import BaseModel


class Prepared(BaseModel):
    """It waits in the queue like any other, so that it never lands inside another answer.

    `tool` gives the facts behind `text`, which later turns can then cite.
    """

    tool: str
    arguments: dict[str, Any]
    text: str
    model: str
