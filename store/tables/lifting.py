"""The lifting log: one row for each set, as an app, a watch or the athlete wrote it down."""

from datetime import date, datetime, time
from typing import Literal

from sqlalchemy import Index, String
from sqlmodel import Field

from store.tables.base import Row, part_of

Origin = Literal["strong", "hevy", "fitnotes", "fit", "typed", "pacenote"]
Mark = Literal["warmup", "drop", "failure"]


class LoggedSet(Row, table=True):
    __tablename__ = "logged_set"
    __table_args__ = (Index(None, "athlete_id", "day"),)

    athlete_id: str = part_of("athlete")
    origin: Origin = Field(sa_type=String)
    day: date
    started: time | None = None  # the workout's local start, which tells two on one day apart
    position: int  # orders the sets of a workout
    exercise: str
    reps: int | None = None
    weight_kg: float | None = None  # as logged: added to the body's, or taken off it where assisted
    duration_s: float | None = None
    distance_m: float | None = None
    rpe: float | None = None
    mark: Mark | None = Field(default=None, sa_type=String)
    typed_at: datetime | None = None  # shared by the sets of one typed entry
