"""What to lift next time: add weight once the reps hold, and ease back after a break or a stall."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from statistics import mean, median
from typing import Literal

from analytics.lifting import History, Lift, Session, plateau
from analytics.units import POUND_KG, Units

Reason = Literal[
    "held", "fell_away", "short_of_usual", "hard", "big_step", "add_rep", "pause", "break", "stalled"
]

PAUSE_DAYS = 14
# After this many days away, this share of the last load.
_AFTER_A_BREAK = ((365, 0.6), (84, 0.75), (28, 0.9))
_DELOAD = 0.9


@dataclass(frozen=True)
class NextLoad:
    load_kg: float
    reps: int
    sets: int
    reason: Reason
    basis: list[Lift]  # the top sets that it follows from
    plates: Units  # in which the logged weights are round numbers


def next_load(history: History, today: date, units: Units) -> NextLoad | None:
    sessions = history.worked
    if history.style == "timed" or not sessions:
        return None
    top = _basis(sessions)
    loads = sorted({each.load_kg for session in sessions[-12:] for each in session.sets})
    plates = _plates(loads, units)
    # The gaps of a single ramp are no guide to a machine's steps.
    widest = max(0.1 * top[0].load_kg if len(sessions) > 2 else 0, 5.01)
    step = _usual_step(loads, widest) or _smallest_step(top[0].load_kg, plates)
    away = (today - sessions[-1].day).days
    share = next((share for days, share in _AFTER_A_BREAK if away >= days), None)
    reason = "break" if share else "pause" if away > PAUSE_DAYS else _verdict(history, top, step)
    load, reps = top[0].load_kg, top[0].reps
    if reason in ("break", "stalled"):
        load, reps = _eased(top[0], share or _DELOAD, step, history)
    elif reason == "held":
        known = [each for each in loads if load + 0.5 * step < each <= load + 1.5 * step]
        load = known[0] if known else min(load + step, 0) if load < 0 else load + step
    elif reason in ("short_of_usual", "big_step", "add_rep"):
        reps += 1
    if reason != "held" and top[0].reps > min(each.reps for each in top):
        reps = min(reps, math.floor(mean(each.reps for each in top)) + 1)
    return NextLoad(load, reps, len(top), reason, top, plates)


def _top_sets(session: Session, fewest_reps: int = 1) -> list[Lift]:
    sets = [each for each in session.working if each.reps >= fewest_reps]
    return [each for each in sets if each.load_kg == max(other.load_kg for other in sets)]


def _basis(sessions: list[Session]) -> list[Lift]:
    """A test of the maximum is nothing to train at."""
    for session in reversed(sessions[-2:]):
        if top := _top_sets(session, fewest_reps=3):
            return top
    return _top_sets(sessions[-1])


def _verdict(history: History, top: list[Lift], step: float) -> Reason:
    first = top[0]
    earlier = [_top_sets(each) for each in history.worked if each.day < first.day][-6:]
    same_load = [sets[0].reps for sets in earlier if sets[0].load_kg == first.load_kg]
    heavy = [sets[0].reps for sets in earlier if sets[0].load_kg >= first.load_kg - 0.1 * abs(first.load_kg)]
    # A lone top set has no later sets to hold its reps in, so it is measured against those of other days.
    usual = heavy if len(top) == 1 else same_load[-1:]
    fell_away = min(each.reps for each in top) < first.reps
    short = bool(usual) and first.reps < median(usual)
    if (fell_away or short) and first.load_kg > 0 and (found := plateau(history)) and found.reached:
        return "stalled"
    if fell_away or short:
        return "fell_away" if fell_away else "short_of_usual"
    if any((each.rpe or 0) >= 9.5 for each in top):
        return "hard"
    if first.load_kg == 0:
        return "add_rep"
    too_big = history.style == "weight" and step > 0.11 * first.load_kg and first.reps < 12
    return "big_step" if too_big else "held"


def _eased(last: Lift, share: float, step: float, history: History) -> tuple[float, int]:
    """By whole steps, so that the plates exist. Where there is no weight to take off, by reps."""
    fewer = max(math.floor(last.reps * share), 1)
    if history.style != "weight" and (last.load_kg <= 0 or share < _DELOAD):
        return min(last.load_kg, 0), last.reps if last.load_kg > 0 else fewer
    load = last.load_kg - step * max(round(last.load_kg * (1 - share) / step), 1)
    return (load, last.reps) if load >= 0.75 * share * last.load_kg else (last.load_kg, fewer)


def _usual_step(loads: list[float], widest: float) -> float | None:
    """The commonest gap between the weights in use, less the leaps of a warm-up."""
    gaps = [high - low for low, high in pairwise(loads) if 0.4 < high - low <= widest]
    counts = Counter(round(gap, 1) for gap in gaps)
    return min(gaps, key=lambda gap: (-counts[round(gap, 1)], gap), default=None)


def _smallest_step(load_kg: float, plates: Units) -> float:
    """The smallest common pair of plates, or the next dumbbell."""
    if plates == "imperial":
        return 5 * POUND_KG
    return 2 if load_kg % 2.5 and not load_kg % 2 else 2.5


def _plates(loads: list[float], units: Units) -> Units:
    def round_in(system: Units) -> int:
        quarters = (4 * load / (1 if system == "metric" else POUND_KG) for load in loads)
        return sum(abs(each - round(each)) < 0.01 for each in quarters)

    return max((units, "metric", "imperial"), key=round_in)
