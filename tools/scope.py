"""Which sport and days a question is about, and how much of them the data covers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from analytics.lines import Line, dated, line
from analytics.matching import timer_left_running
from analytics.periods import WEEK, Period
from analytics.sports import ENDURANCE, WORDS, Sport, sport_named
from analytics.units import Units
from store.athlete_file import AthleteFile
from store.tables import Activity

NO_DATA = line("No activities are on file up to today. Add them with `pacenote import`.")


def _sport(word: object) -> object:
    """Takes "Running" or "cycling" for the sport's own name."""
    if not isinstance(word, str):
        return word
    return word.lower() if word.lower() in (*WORDS, "all") else sport_named(word) or word


SportChoice = Annotated[Literal[Sport, "all"] | None, BeforeValidator(_sport)]
PeriodText = Annotated[
    str | None,
    Field(
        description="In the athlete's words, never worked out: last week, this month, March, March 2025, "
        "2024, last 30 days, since June, yesterday, 2025-03-01..2025-03-15."
    ),
]
UnitsChoice = Annotated[Units | None, Field(description="Only if asked for other units than the athlete's.")]


def main_sport(file: AthleteFile) -> Sport:
    """What the last twelve weeks of data hold most hours of, endurance sports first."""
    covered = file.covered()
    hours: dict[Sport, float] = defaultdict(float)
    for activity in file.activities(Period(covered.end - 12 * WEEK, covered.end)) if covered else ():
        hours[activity.sport] += activity.moving_s * activity.counted
    return max(hours, key=lambda sport: (sport in ENDURANCE, hours[sport]), default="run")


def sport_or_main(file: AthleteFile, choice: SportChoice) -> Sport | None:
    return None if choice == "all" else choice or main_sport(file)


def data_gaps(file: AthleteFile, covered: Period, period: Period) -> list[Line]:
    """Says so where the period reaches past either end of the data."""
    gaps = []
    if period.start < covered.start:
        gaps.append(line("The data begins on {}.", file.say.day(covered.start)))
    if min(period.end, file.today) > covered.end:
        gaps.append(line("The data ends on {}, so later days are unknown.", dated(file.say, covered.end)))
    return gaps


def forgotten_timers(file: AthleteFile, activities: Sequence[Activity]) -> list[Line]:
    suspect = [each.moving_s for each in activities if timer_left_running(each)]
    sessions, hours = file.say.count(len(suspect), "session"), file.say.hours(sum(suspect))
    return (
        [line("Times include {} from {} where the timer was probably left running.", hours, sessions)]
        if suspect
        else []
    )
