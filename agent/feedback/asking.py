"""Asks a model for feedback, and says why when the rules must stand in."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from pydantic_ai import UsageLimits
from pydantic_ai.models import Model

from agent.failures import failure
from store.settings import Settings

Output = TypeVar("Output")
BY_RULE = "This feedback is rule-based."


async def ask_model(
    model: Model | None, settings: Settings, run: Callable[[Model, UsageLimits], Awaitable[Output]]
) -> tuple[Output | None, str | None]:
    """The model's output, or else a notice."""
    if model is None:
        return None, f"{BY_RULE} No language model is connected."
    try:
        async with asyncio.timeout(settings.feedback_timeout_s):
            return await run(model, UsageLimits(cost_limit=settings.max_turn_usd)), None
    except TimeoutError:
        return None, f"{BY_RULE} The model took longer than PACENOTE_FEEDBACK_TIMEOUT_S allows."
    except Exception as error:
        return None, f"{BY_RULE} {failure(error)['message']}"
