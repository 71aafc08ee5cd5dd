"""What `get_strength_progress` takes, and its data."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from analytics import lifting
from analytics.lifting import Direction, History, Lift, Style
from analytics.next_load import NextLoad, Reason
from tools.definition import Arguments
from tools.scope import PeriodText, UnitsChoice

Topic = Literal["sessions", "best", "trend", "volume", "next"]


class ProgressArguments(Arguments):
    exercise: str | None = Field(default=None, max_length=200)
    """In the athlete's words. Default: an overview of the main lifts."""
    about: list[Topic] = []
    """Default: everything. `trend` includes plateaus, and `next` is the load for next time."""
    period: PeriodText = None
    units: UnitsChoice = None


class BestSet(BaseModel):
    date: date
    reps: int
    weight_kg: float  # negative where it is assistance
    duration_s: float | None
    distance_m: float | None

    @classmethod
    def of(cls, lift: Lift | None) -> "BestSet | None":
        if lift is None:
            return None
        timed = {"duration_s": lift.duration_s or None, "distance_m": lift.distance_m or None}
        return cls(date=lift.day, reps=lift.reps, weight_kg=lift.load_kg, **timed)


class Suggestion(BaseModel):
    weight_kg: float
    reps: int
    sets: int
    reason: Reason


class LiftProgress(BaseModel):
    exercise: str
    style: Style
    sessions: int
    last_date: date | None
    heaviest: BestSet | None
    one_rep_max_kg: float | None
    one_rep_max_from: BestSet | None
    trend: Direction | None
    trend_pct: float | None  # of the estimated one-rep maximum
    plateau: bool | None
    next: Suggestion | None
    left_out: list[BestSet | None]

    @classmethod
    def of(cls, name: str, history: History, trended: History, load: NextLoad | None) -> "LiftProgress":
        best, trend, plateau = (
            lifting.best_estimate(history),
            lifting.trend(trended),
            lifting.plateau(history),
        )
        return cls(
            exercise=name,
            style=history.style,
            sessions=len(history.sessions),
            last_date=history.sessions[-1].day if history.sessions else None,
            heaviest=BestSet.of(lifting.heaviest(history)),
            one_rep_max_kg=lifting.one_rep_max(best) if best else None,
            one_rep_max_from=BestSet.of(best),
            trend=trend.direction if trend else None,
            trend_pct=100 * trend.change if trend and trend.by_estimate else None,
            plateau=plateau.reached if plateau else None,
            next=Suggestion(weight_kg=load.load_kg, reps=load.reps, sets=load.sets, reason=load.reason)
            if load
            else None,
            left_out=[BestSet.of(each) for each in history.doubtful],
        )


class LiftingWeek(BaseModel):
    week_start: date
    sets: int
    warmup_sets: int
    reps: int
    volume_kg: float
    is_partial: bool


class StrengthProgress(BaseModel):
    log_from: date
    log_through: date
    lifts: list[LiftProgress] = []
    other_exercises: list[str] = []
    weeks: list[LiftingWeek] = []
