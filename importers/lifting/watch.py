"""The sets that a watch counted, from a FIT file's `set` messages."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from fitdecode.profile import FIELD_TYPES
from pydantic import ValidationError

from analytics.lift_names import UNNAMED
from importers.fit_messages import Message, number
from importers.records import Item, SetRecord, Unreadable


def read_sets(messages: Sequence[Message], begun: datetime) -> Iterator[Item]:
    """`begun` is the session's local start. The rests between sets are left out."""
    active = [each for each in messages if each.get("set_type") == "active"]
    for position, message in enumerate(active, 1):
        try:
            yield SetRecord(
                origin="fit",
                day=begun.date(),
                started=begun.time(),
                exercise=_name(_first(message, "category"), _first(message, "category_subtype")),
                reps=None if (reps := number(message, "repetitions")) is None else round(reps),
                weight_kg=number(message, "weight"),
                duration_s=number(message, "duration"),
            )
        except ValidationError as error:
            yield Unreadable.because(f"set {position}", error)


def _first(message: Message, field: str) -> object:
    """A watch lists its guesses at the exercise, the likeliest first."""
    value = message.get(field)
    return value[0] if isinstance(value, tuple) else value


def _name(category: object, subtype: object) -> str:
    family = category if isinstance(category, str) else _named("exercise_category", category)
    if family in (None, "unknown"):
        return UNNAMED
    return str(_named(f"{family}_exercise_name", subtype) or family).replace("_", " ").title()


def _named(kind: str, code: object) -> str | None:
    return FIELD_TYPES[kind].enum.get(code) if kind in FIELD_TYPES else None
