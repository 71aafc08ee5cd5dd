"""What can only be said of an activity beside its neighbours: its kind, and whether it counts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import Session

from analytics import classing
from analytics.matching import LARGEST_LAG, impossibly_fast, recorded_twice
from analytics.periods import DAY, Period
from store.imports import activities_in
from store.tables import Activity
from store.tables.activities import Flag

_BASELINE = timedelta(days=classing.BASELINE_DAYS)


def review(session: Session, athlete_id: str, changed: Period) -> None:
    """Judges again every activity that a change on these days could affect."""
    affected = Period(changed.start - DAY, changed.end + _BASELINE + DAY)
    by_sport = defaultdict(list)
    for activity in activities_in(
        session, athlete_id, Period(affected.start - _BASELINE - DAY, affected.end)
    ):
        by_sport[activity.sport].append(activity)
    for activities in by_sport.values():
        counted: list[Activity] = []
        sessions: list[classing.Session] = []
        for activity in activities:
            if activity.local_date in affected:
                _flag(activity, counted[_since(counted, activity, LARGEST_LAG) :])
                verdict = classing.classify(
                    _session(activity), sessions[_since(counted, activity, _BASELINE) :]
                )
                activity.kind, activity.kind_basis = verdict or (None, None)
            if activity.counted:
                counted.append(activity)
                sessions.append(_session(activity))


def _since(earlier: Sequence[Activity], activity: Activity, span: timedelta) -> int:
    return bisect_left(earlier, activity.start_utc - span, key=lambda each: each.start_utc)


def _flag(activity: Activity, just_before: Sequence[Activity]) -> None:
    # Without a time of day, nothing shows that two sessions were under way together.
    timed = [] if "day_only" in activity.flags else [e for e in just_before if "day_only" not in e.flags]
    faults: dict[Flag, bool] = {
        "duplicate": any(recorded_twice(activity, other) for other in timed),
        "impossible_speed": impossibly_fast(activity),
    }
    kept = [flag for flag in activity.flags if flag not in faults]
    activity.flags = kept + [flag for flag, found in faults.items() if found]
    activity.counted = not any(faults.values())


def _session(activity: Activity) -> classing.Session:
    return classing.Session(
        sport=activity.sport,
        moving_s=activity.moving_s,
        name=activity.name,
        distance_m=activity.distance_m,
        elapsed_s=activity.elapsed_s,
        power_w=activity.normalized_power_w or activity.avg_power_w,
        marked_race=activity.is_race,
        surges=activity.surges,
    )
