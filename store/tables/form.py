"""Sets whose form was scored rep by rep."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from store.tables.base import Row, part_of, real_now


class ScoredSet(Row, table=True):
    __tablename__ = "scored_set"

    athlete_id: str = part_of("athlete", index=True)
    day: date
    posted_at: datetime = Field(default_factory=real_now)  # orders a day's sets, even under a pinned clock
    exercise_id: int
    weight_kg: float | None = None
    assessment: dict[str, Any] = Field(sa_type=JSON)
