"""The registry's tools, as pydantic-ai declares them to a model."""

import asyncio
from dataclasses import dataclass
from typing import Any

import pydantic_ai
from pydantic_ai import RunContext, ToolFailed, ToolReturn

from agent.sources import Sources
from analytics.errors import PacenoteError
from analytics.lines import defuse
from store.athlete_file import AthleteFile
from tools import TOOLS
from tools.definition import Tool


@dataclass(frozen=True)
class Desk:
    """What a turn works with. The athlete is fixed here, and is never an argument that a model fills in."""

    file: AthleteFile
    sources: Sources


def declared() -> list[pydantic_ai.Tool[Desk]]:
    return [_declare(tool) for tool in TOOLS.values()]


def _declare(tool: Tool[Any, Any]) -> pydantic_ai.Tool[Desk]:
    async def call(context: RunContext[Desk], /, **arguments: Any) -> ToolReturn:
        try:
            result = await asyncio.to_thread(tool, context.deps.file, **arguments)
        except PacenoteError as error:
            raise ToolFailed(defuse(str(error))) from None
        # The model reads only the narrative. Raw data would invite it to calculate.
        return ToolReturn(context.deps.sources.add("t", result.lines), metadata=result.as_json())

    # One at a time, so that line ids and events come in the order of the calls.
    return pydantic_ai.Tool.from_schema(
        call, tool.name, tool.description, tool.schema, takes_ctx=True, sequential=True
    )
