"""How the latest planned workouts went, and what is planned next."""

from pydantic import BaseModel

from analytics.lines import line
from analytics.periods import WEEK, Period
from brief.section import Section
from importers.executions import executions
from store.athlete_file import AthleteFile
from tools.compliance.analyze import headline
from tools.compliance.calendar import get_planned_workouts
from tools.compliance.choosing import scored
from tools.compliance.compare import Attempt, attempt
from tools.compliance.findings import findings

LATEST = 5
FINDINGS = 3
PLANS = 8


class RecentCompliance(BaseModel):
    executions: list[Attempt]


def recent_compliance(file: AthleteFile) -> Section:
    recent = scored(list(executions(file, Period(file.today - 4 * WEEK, file.today))))[:LATEST]
    if not recent:
        return Section([], None)
    lines = [
        line("Planned workouts done in the last four weeks, newest first:"),
        *(headline(done, file).as_item() for done in recent),
        *(line("In the newest: {}", each.line) for each in findings(recent[0].report, file.say)[:FINDINGS]),
    ]
    return Section(lines, RecentCompliance(executions=[attempt(done) for done in recent]))


def planned_workouts(file: AthleteFile) -> Section:
    """Those that have been done stand under recent compliance."""
    calendar = get_planned_workouts(file)
    heading, *rows = calendar.lines
    undone = [
        row
        for row, plan in zip(rows[::-1], calendar.data.plans[::-1], strict=False)
        if plan.status != "matched"
    ]
    return Section([heading, *undone[::-1][:PLANS]], calendar.data) if undone else Section([], None)
