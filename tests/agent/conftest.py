import asyncio

import pytest

from agent import Coach
from tests.support import activity


@pytest.fixture
def runner(athlete):
    """25.0 km last week, 18.0 km the week before, and a ride."""
    return athlete(
        activity("2025-03-09", 21.2, 95, name="Spring Half", is_race=True),
        activity("2025-10-08", 18),
        activity("2025-10-14", 10),
        activity("2025-10-16", 60, 120, "ride"),
        activity("2025-10-19", 15),
        activity("2025-10-22", 6),
    )


@pytest.fixture
def talk(db, settings, runner):
    """Sends messages in one conversation, and returns each turn's events."""

    def send(*messages, model=None, **changed):
        async def converse():
            async with Coach(db, settings.model_copy(update=changed), model) as coach:
                thread = coach.conversation(runner)
                return [[event async for event in coach.ask(thread, text)] for text in messages]

        return asyncio.run(converse())

    return send
