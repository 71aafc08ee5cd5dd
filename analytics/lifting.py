"""One exercise's history: its working sets, best sets, one-rep estimates, trend and plateau."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby
from statistics import median
from typing import Literal

from analytics.lift_names import is_assisted, is_bodyweight, needs_weight

# What a logged weight means: the load itself, an addition to the body, help, or nothing.
Style = Literal["weight", "bodyweight", "assisted", "timed"]
Direction = Literal["up", "flat", "down"]

MOST_REPS_FOR_ESTIMATE = 10
WINDOW = timedelta(weeks=12)
FEW_SESSIONS = 3
PLATEAU_DAYS = 28
PLATEAU_SESSIONS = 3
# Only to rank 3 reps with 20 kg added against 8 without. No figure that is shown depends on it.
_NOMINAL_BODY_KG = 75
HEAVIEST_KG = 700


@dataclass(frozen=True)
class Lift:
    """A set. Assistance is a negative `load_kg`, so that more is always better."""

    day: date
    reps: int = 0
    load_kg: float = 0
    duration_s: float = 0
    distance_m: float = 0
    rpe: float | None = None
    warmup: bool = False


@dataclass(frozen=True)
class Session:
    """One day's sets of one exercise."""

    day: date
    sets: list[Lift]
    style: Style

    @property
    def working(self) -> list[Lift]:
        return [each for each in self.sets if not each.warmup and effort(each, self.style) > 0]

    @property
    def best(self) -> Lift:
        return max(self.working, key=lambda each: effort(each, self.style))

    @property
    def estimated_from(self) -> Lift | None:
        """None where the day's real work had too many reps: a light set of few would pass for weakness."""
        usable = [each for each in self.working if one_rep_max(each)] if self.style == "weight" else []
        best = max(usable, key=lambda each: effort(each, self.style), default=None)
        return best if best and effort(best, self.style) >= 0.9 * effort(self.best, self.style) else None


@dataclass(frozen=True)
class History:
    style: Style
    sessions: list[Session]  # oldest first, without the doubtful sets
    doubtful: list[Lift]

    @property
    def worked(self) -> list[Session]:
        return [each for each in self.sessions if each.working]

    def between(self, start: date, end: date) -> "History":
        return History(
            self.style,
            [each for each in self.sessions if start <= each.day <= end],
            [each for each in self.doubtful if start <= each.day <= end],
        )

    def recent(self) -> "History":
        """The twelve weeks that end with the last session."""
        return self.between(self.worked[-1].day - WINDOW, self.worked[-1].day) if self.worked else self

    def for_trend(self) -> "History":
        """Those weeks, or the last few sessions however far apart where they hold too few."""
        recent, few = self.recent(), self.worked[-FEW_SESSIONS:]
        return recent if len(recent.worked) >= len(few) else self.between(few[0].day, few[-1].day)


@dataclass(frozen=True)
class Trend:
    before: Lift
    after: Lift
    by_estimate: bool
    change: float

    @property
    def suspect(self) -> bool:
        """More likely another machine, or weights noted another way, than a change in strength."""
        return not 0.6 < 1 + self.change < 1.6

    @property
    def direction(self) -> Direction:
        return "flat" if abs(self.change) < 0.02 else "up" if self.change > 0 else "down"


@dataclass(frozen=True)
class Plateau:
    """How long the best set of the last twelve weeks has stood."""

    peak: Lift
    sessions_since: int
    days_since: int

    @property
    def reached(self) -> bool:
        return self.sessions_since >= PLATEAU_SESSIONS and self.days_since >= PLATEAU_DAYS


def one_rep_max(lift: Lift) -> float | None:
    """Epley's weight x (1 + reps / 30). A single is its own maximum."""
    usable = lift.load_kg > 0 and 1 <= lift.reps <= MOST_REPS_FOR_ESTIMATE
    return effort(lift, "weight") if usable else None


def effort(lift: Lift, style: Style) -> float:
    """Ranks the sets of one exercise, at any number of reps. It is not an estimate of anything."""
    if style == "timed":
        return lift.distance_m or lift.duration_s
    moved_kg = lift.load_kg if style == "weight" else max(lift.load_kg + _NOMINAL_BODY_KG, 1)
    return moved_kg * (1 + lift.reps / 30 if lift.reps > 1 else lift.reps)


def volume_kg(sets: Sequence[Lift]) -> float:
    """Weight times reps. The body's own weight is unknown, and assistance is not lifted."""
    return sum(max(each.load_kg, 0) * each.reps for each in sets)


def history_of(name: str, logged: Sequence[Lift]) -> History:
    """From sets in the order done, with their weights as logged and the warm-ups that were marked."""
    style = _style(name, logged)
    signed = [replace(each, load_kg=-abs(each.load_kg)) for each in logged] if style == "assisted" else logged
    days = [list(sets) for _, sets in groupby(signed, key=lambda each: each.day)]
    peaks = [max(_capped(each, style) for each in sets) for sets in days]
    sessions, doubtful = [], []
    for at, sets in enumerate(days):
        suspects = _mistyped(sets, peaks[max(at - 5, 0) : at] + peaks[at + 1 : at + 6], style)
        doubtful += suspects
        if kept := [each for each in sets if each not in suspects]:
            sessions.append(Session(kept[0].day, _with_warmups(kept, style), style))
    return History(style, sessions, doubtful)


def _style(name: str, sets: Sequence[Lift]) -> Style:
    counted = [each for each in sets if each.reps]
    if len(counted) < sum(bool(each.duration_s or each.distance_m) and not each.reps for each in sets):
        return "timed"
    if is_assisted(name):
        return "assisted"
    unloaded = sum(each.load_kg <= 0 for each in counted) > len(counted) / 2
    return "bodyweight" if (unloaded and not needs_weight(name)) or is_bodyweight(name) else "weight"


def _with_warmups(sets: list[Lift], style: Style) -> list[Lift]:
    """Where none is marked: the light and easy sets that lead up to the day's heaviest."""
    if style != "weight" or any(each.warmup for each in sets):
        return sets
    top = max(sets, key=lambda each: (each.reps > 0, each.load_kg))
    hardest = max(effort(each, style) for each in sets)
    return [
        replace(each, warmup=each.load_kg < 0.8 * top.load_kg and effort(each, style) < 0.9 * hardest)
        for each in sets[: sets.index(top)]
    ] + sets[sets.index(top) :]


def _mistyped(sets: list[Lift], around: list[float], style: Style) -> list[Lift]:
    """Sets far from anything in the neighbouring sessions, such as 850 kg or 8.5 kg for 85 kg."""
    peaks = sorted(filter(None, around))
    if style == "timed" or not peaks:
        return [each for each in sets if each.load_kg > HEAVIEST_KG]
    if len(peaks) > 1 and 0 < max(_capped(each, style) for each in sets) < peaks[0] / 4:
        return sets
    # One of the neighbours may be mistyped too, and a single one says little.
    usual = peaks[-1] if peaks[-1] < 2 * median(peaks) else peaks[-2]
    limit = max(1.6 * usual, usual + 25) if len(peaks) > 2 else max(3 * usual, usual + 100)
    return [each for each in sets if _capped(each, style) > limit]


def _capped(lift: Lift, style: Style) -> float:
    most = MOST_REPS_FOR_ESTIMATE
    return effort(lift if lift.reps <= most else replace(lift, reps=most), style)


def best_estimate(history: History) -> Lift | None:
    sets = filter(None, (session.estimated_from for session in history.worked))
    return max(sets, key=lambda each: effort(each, "weight"), default=None)


def heaviest(history: History) -> Lift | None:
    """For timed sets, the longest."""
    sets = [each for session in history.worked for each in session.working]
    if history.style == "timed":
        return max(sets, key=lambda each: effort(each, "timed"), default=None)
    return max(sets, key=lambda each: (round(each.load_kg, 2), each.reps), default=None)


def most_reps_unloaded(history: History) -> Lift | None:
    sets = [each for session in history.worked for each in session.working if each.reps and not each.load_kg]
    return max(sets, key=lambda each: each.reps, default=None)


def trend(history: History) -> Trend | None:
    """The best of the first third of the sessions against the best of the last third."""
    sessions = history.worked
    if len(sessions) < 2:
        return None
    third = max(len(sessions) // 3, 1)
    ends = [History(history.style, part, []) for part in (sessions[:third], sessions[-third:])]
    bests = [max((s.best for s in end.sessions), key=lambda each: effort(each, end.style)) for end in ends]
    estimates = [
        found
        for end, best in zip(ends, bests, strict=True)
        if (found := best_estimate(end)) and effort(found, "weight") >= 0.97 * effort(best, "weight")
    ]
    before, after = estimates if len(estimates) == 2 else bests
    change = effort(after, history.style) / effort(before, history.style) - 1
    return Trend(before, after, len(estimates) == 2, change)


def plateau(history: History) -> Plateau | None:
    """None where the last twelve weeks hold too little to tell."""
    sessions = history.recent().worked
    if len(sessions) <= PLATEAU_SESSIONS or (sessions[-1].day - sessions[0].day).days < PLATEAU_DAYS:
        return None
    peak = max(sessions, key=lambda session: round(effort(session.best, history.style), 1))
    since = [session for session in sessions if session.day > peak.day]
    return Plateau(peak.best, len(since), (sessions[-1].day - peak.day).days)
