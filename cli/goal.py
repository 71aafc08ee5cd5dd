"""pacenote goal"""

from typing import Annotated

import typer

from analytics.errors import NotFoundError
from analytics.quantities import parse_distance, parse_finish_time
from cli.common import AsJson, AthleteName, athlete_file, parse_date, show
from store import AthleteFile
from tools.goal import get_goal_race

app = typer.Typer(help="Set, show and remove goal races.", no_args_is_help=True)


@app.command("set")
def set_goal(
    name: Annotated[str, typer.Option(metavar="TEXT")],
    date: Annotated[str, typer.Option("--date", metavar="DATE", help="Race day, as 2026-03-15.")],
    distance: Annotated[str, typer.Option(help="Such as marathon, 10K or 50 mi.")],
    time: Annotated[str | None, typer.Option(help="The target, such as 3:10:00.")] = None,
    athlete: AthleteName = None,
    as_json: AsJson = False,
) -> None:
    """Add a goal race, or change the one with that date or name. The next to come is the goal.

    Example: pacenote goal set --name "Harbour Marathon" --date 2026-03-15 --distance marathon --time 3:10:00
    """
    metres = parse_distance(distance).metres
    with athlete_file(athlete) as file:
        before = file.goals()
        same = (g.time_s for g in reversed(before) if (g.name, g.distance_m) == (name, metres))
        goal = file.set_goal(
            name, parse_date(date), metres, parse_finish_time(time, metres) if time else next(same, None)
        )
        kept = {(each.name, each.race_date) for each in file.goals()}
        for each in before:
            if (each.name, each.race_date) not in kept:
                typer.echo(f"“{goal.name}” replaces “{each.name}” on {each.race_date}.", err=True)
        _show(file, as_json)


@app.command("show")
def show_goal(athlete: AthleteName = None, as_json: AsJson = False) -> None:
    """Show the goal race with its pace table."""
    with athlete_file(athlete) as file:
        _show(file, as_json, pace_table=True)


@app.command("remove")
def remove_goal(
    date: Annotated[str, typer.Option("--date", metavar="DATE")],
    athlete: AthleteName = None,
    as_json: AsJson = False,
) -> None:
    """Remove the race on that date."""
    with athlete_file(athlete) as file:
        goals = {goal.race_date: goal for goal in file.goals()}
        if (day := parse_date(date)) not in goals:
            raise NotFoundError(
                f"No race is set for {day}. Races on file: {', '.join(map(str, goals)) or 'none'}."
            )
        file.remove_goal(goals[day])
        _show(file, as_json)


def _show(file: AthleteFile, as_json: bool, *, pace_table: bool = False) -> None:
    goal = get_goal_race(file, pace_table=pace_table)
    show(goal.narrative, goal.data.model_dump(mode="json"), as_json)
