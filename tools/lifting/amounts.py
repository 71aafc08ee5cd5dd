"""How much was lifted: in a period, and week by week."""

from collections.abc import Iterable, Iterator, Sequence

from analytics.figures import Formatter
from analytics.lifting import History, Lift, volume_kg
from analytics.lines import Line, joined, line
from analytics.periods import WEEK, Calendar, Period
from tools.lifting.schema import LiftingWeek

MOST_WEEKS = 12


def sets_of(histories: Iterable[History]) -> list[Lift]:
    return [each for history in histories for session in history.sessions for each in session.sets]


def weeks_of(sets: Sequence[Lift], known: Period, calendar: Calendar) -> list[LiftingWeek]:
    """The last weeks that touch `known`, oldest first. One that `known` cuts short is partial."""
    last = calendar.around(known.end, "week").start
    weeks = (calendar.around(last - back * WEEK, "week") for back in reversed(range(MOST_WEEKS)))
    return [_week(sets, week, known) for week in weeks if week.overlap(known)]


def _week(sets: Sequence[Lift], week: Period, known: Period) -> LiftingWeek:
    done = [each for each in sets if each.day in week]
    return LiftingWeek(
        week_start=week.start,
        sets=len(done),
        warmup_sets=sum(each.warmup for each in done),
        reps=sum(each.reps for each in done),
        volume_kg=volume_kg(done),
        is_partial=week.overlap(known) != week,
    )


def amount_words(sets: Sequence[Lift], say: Formatter) -> Line:
    return _amount(
        len(sets), sum(each.warmup for each in sets), sum(each.reps for each in sets), volume_kg(sets), say
    )


def week_lines(weeks: Sequence[LiftingWeek], say: Formatter) -> Iterator[Line]:
    yield line(
        "By week, where volume is weight times reps:" if any(w.volume_kg for w in weeks) else "By week:"
    )
    for week in weeks:
        amount = _amount(week.sets, week.warmup_sets, week.reps, week.volume_kg, say)
        partial = " (partial)" if week.is_partial else ""
        yield line("Week of {}{}: {}.", say.day(week.week_start), partial, amount).as_item()


def _amount(sets: int, warmups: int, reps: int, volume: float, say: Formatter) -> Line:
    if not sets:
        return line("no sets")
    counted = joined(
        [say.count(sets, "set"), line("({})", say.count(warmups, "warm-up")) if warmups else None], " "
    )
    lifted = line("volume {}", say.weight(volume, places=0)) if volume else None
    return joined([counted, say.count(reps, "rep") if reps else None, lifted])
