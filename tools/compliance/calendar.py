"""The calendar of planned workouts."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from analytics.compliance import ComplianceReport
from analytics.lines import Line, Quoted, dated, joined, line
from analytics.period_words import parse_period
from analytics.periods import WEEK, Period, describe
from analytics.sports import Sport, words_for
from analytics.workouts import Workout
from importers.executions import executions
from store.athlete_file import AthleteFile
from store.plans import plans_of
from store.tables import Execution, Plan
from tools.compliance.narrative import outcome
from tools.compliance.outline import outline
from tools.cues import PERIOD, cue
from tools.definition import Arguments, Result, tool
from tools.scope import PeriodText

MOST_LISTED = 30
Status = Literal["to_come", "matched", "missed", "unknown"]
_UNMATCHED: dict[Status, str] = {
    "missed": "no activity matches it",
    "unknown": "the data does not reach that day",
}


class CalendarArguments(Arguments):
    period: PeriodText = None


class PlannedWorkout(BaseModel):
    id: str
    day: date
    name: str | None
    sport: Sport | None
    status: Status
    activity_id: str | None
    overall_pct: float | None


class PlannedWorkouts(BaseModel):
    plans: list[PlannedWorkout] = []


@tool(
    examples=[
        "What's planned for tomorrow?",
        "What is my next workout?",
        "What's on my calendar this week?",
        "Which workouts are scheduled or coming up next week?",
        "What is the plan for today?",
        "Did I miss any planned workouts last week?",
        "Show my upcoming training schedule",
    ],
    cues=[PERIOD, cue(r"(planned|scheduled) (workouts?|sessions?)|next (workout|session)", period=None)],
)
def get_planned_workouts(file: AthleteFile, args: CalendarArguments) -> Result[PlannedWorkouts]:
    """Workouts on the calendar, with their steps or how they went. By default, a week either way."""
    period = (
        parse_period(args.period, file.calendar)
        if args.period
        else Period(file.today - WEEK, file.today + WEEK)
    )
    when = describe(period, file.calendar, file.say, ahead=True) if period else "on the calendar"
    plans = plans_of(file, period)
    if not plans:
        return Result(
            [line("No workouts are planned {}. Add one with `pacenote plan add`.", when)], PlannedWorkouts()
        )
    done = {execution.plan_id: execution for execution, _ in executions(file)}
    covered = file.covered()
    listed = [_planned(plan, done.get(plan.id), file.today, covered) for plan in plans]
    rows = [_row(file, plan, each, done.get(plan.id)) for plan, each in zip(plans, listed, strict=True)]
    last = line(", the last {}", file.say.count(MOST_LISTED, "workout")) if len(rows) > MOST_LISTED else ""
    return Result([line("Planned {}{}:", when, last), *rows[-MOST_LISTED:]], PlannedWorkouts(plans=listed))


def _planned(plan: Plan, execution: Execution | None, today: date, covered: Period | None) -> PlannedWorkout:
    known = covered and plan.day <= covered.end
    return PlannedWorkout(
        id=plan.id,
        day=plan.day,
        name=plan.workout.get("name"),
        sport=plan.workout.get("sport"),
        status="matched"
        if execution
        else "to_come"
        if plan.day >= today
        else "missed"
        if known
        else "unknown",
        activity_id=execution.activity_id if execution else None,
        overall_pct=(execution.report or {}).get("overall_pct") if execution else None,
    )


def _row(file: AthleteFile, plan: Plan, planned: PlannedWorkout, execution: Execution | None) -> Line:
    say = file.say
    what = joined(
        [
            words_for(planned.sport).one if planned.sport else "workout",
            Quoted(planned.name) if planned.name else None,
        ],
        " ",
    )
    if execution and execution.report:
        state = outcome(ComplianceReport.model_validate(execution.report), say)
    elif execution:
        state = line("done but not scored. {}", (execution.problem or "").rstrip("."))
    elif planned.status == "to_come":
        state = line("to come: {}", outline(Workout.model_validate(plan.workout), say))
    else:
        state = line(_UNMATCHED[planned.status])
    return line("{}: {}, {}.", dated(say, plan.day), what, state).as_item()
