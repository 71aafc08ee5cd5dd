"""The athlete's log, as a history for each exercise."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from analytics.lift_names import UNNAMED, is_compound, is_powerlift
from analytics.lifting import History, Lift, history_of
from analytics.periods import Period
from store.athlete_file import AthleteFile
from store.lifting import logged_sets
from store.tables import LoggedSet

MAIN_LIFTS = 6


@dataclass(frozen=True)
class Log:
    span: Period
    sets: dict[str, list[LoggedSet]]
    _histories: dict[str, History] = field(default_factory=dict)

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(sets) for name, sets in self.sets.items() if name != UNNAMED}

    def history(self, name: str) -> History:
        if name not in self._histories:
            self._histories[name] = history_of(name, [as_lift(each) for each in self.sets[name]])
        return self._histories[name]

    def within(self, period: Period) -> dict[str, History]:
        """The exercises that were done then."""
        done = [name for name, sets in self.sets.items() if any(each.day in period for each in sets)]
        return {name: self.history(name).between(period.start, period.end) for name in done}

    def main_lifts(self, period: Period) -> list[str]:
        """The classic barbell lifts, then others of several joints, by the days on which they were done."""
        days = {name: len(each.worked) for name, each in self.within(period).items() if name != UNNAMED}
        often = min(max(days.values(), default=0), 2)
        ranked = sorted(
            days, key=lambda n: (days[n] < often, not is_powerlift(n), not is_compound(n), -days[n], n)
        )
        return [name for name in ranked if days[name]][:MAIN_LIFTS]


def read_log(file: AthleteFile) -> Log | None:
    sets = _counted_once(logged_sets(file))
    spelling = {each.exercise.casefold(): each.exercise for each in sets}
    by_name = defaultdict(list)
    for each in sets:
        by_name[spelling[each.exercise.casefold()]].append(each)
    return Log(Period(sets[0].day, sets[-1].day), dict(by_name)) if sets else None


def as_lift(logged: LoggedSet) -> Lift:
    return Lift(
        day=logged.day,
        reps=logged.reps or 0,
        load_kg=logged.weight_kg or 0,
        duration_s=logged.duration_s or 0,
        distance_m=logged.distance_m or 0,
        rpe=10 if logged.mark == "failure" else logged.rpe,
        warmup=logged.mark == "warmup",
    )


def _counted_once(sets: Sequence[LoggedSet]) -> list[LoggedSet]:
    """A watch guesses at the workout that an app was told, so the app's account stands."""
    in_an_app: set[date] = {each.day for each in sets if each.origin in ("strong", "hevy", "fitnotes")}
    return [each for each in sets if each.origin != "fit" or each.day not in in_an_app]
