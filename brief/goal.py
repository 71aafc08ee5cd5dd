"""The goal race and its pace table."""

from brief.section import Section
from store.athlete_file import AthleteFile
from tools import goal


def goal_race(file: AthleteFile) -> Section:
    result = goal.get_goal_race(file)
    return Section(result.lines, result.data if result.data.race_date else None)


def pace_table(file: AthleteFile) -> Section:
    race, table = file.goal(), goal.pace_table(file)
    if race and race.race_date >= file.today and table.lines:
        return Section(table.lines, table.data)
    return Section([], None)
