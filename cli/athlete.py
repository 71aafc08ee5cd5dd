"""pacenote athlete"""

from typing import Annotated

import typer

from analytics.errors import InputError
from analytics.lines import defuse
from analytics.periods import WeekStart
from analytics.quantities import parse_pace
from analytics.units import Units
from cli.common import AsJson, athlete_file, checked_thresholds, parse_date, show
from importers.executions import refresh_executions
from importers.save import redate
from store import AthleteFile, Database, Settings
from store.athletes import all_athletes, find_athlete, set_athlete
from store.tables.people import Sex
from tools.profile import get_athlete_profile

app = typer.Typer(help="Create, change and list athletes.", no_args_is_help=True)


@app.command("set")
def set_details(
    name: str,
    born: Annotated[str | None, typer.Option(metavar="DATE", help="Date of birth, as 1968-06-30.")] = None,
    sex: Annotated[Sex | None, typer.Option(case_sensitive=False)] = None,
    timezone: Annotated[str | None, typer.Option(metavar="IANA", help="Default: this computer's.")] = None,
    units: Annotated[Units | None, typer.Option(case_sensitive=False, help="Default: metric.")] = None,
    week_start: Annotated[
        WeekStart | None, typer.Option(case_sensitive=False, help="Default: monday.")
    ] = None,
    ftp: Annotated[float | None, typer.Option(metavar="W")] = None,
    threshold_hr: Annotated[float | None, typer.Option(metavar="BPM")] = None,
    threshold_pace: Annotated[str | None, typer.Option(metavar="PACE", help="Such as 4:30/km.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="When the thresholds began to apply. Default: today.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Create an athlete, or change the details that are given.

    Example: pacenote athlete set me --born 1985-04-12 --timezone Europe/London --ftp 250
    """
    settings = Settings.load()
    with Database(settings) as db:
        before = find_athlete(db, name)
        pace = threshold_pace and parse_pace(threshold_pace, units or (before.units if before else "metric"))
        thresholds = checked_thresholds(ftp, threshold_hr, pace.s_per_km if pace else None)
        if since and not thresholds:
            raise InputError("--since dates a threshold. Add --ftp, --threshold-hr or --threshold-pace.")
        start, birth = parse_date(since) if since else None, parse_date(born) if born else None
        athlete = set_athlete(
            db, name, born=birth, sex=sex, timezone=timezone, units=units, week_start=week_start
        )
        file = AthleteFile(db, athlete, settings.clock())
        for kind, value in thresholds.items():
            file.set_threshold(kind, value, start or file.today)
        # Replacing a guess corrects the past. A later change is a move, and leaves dates as they were.
        if before and before.timezone_assumed and before.timezone != athlete.timezone:
            redate(file)
        refresh_executions(file)
        profile = get_athlete_profile(file, about=["name", "age", "sex", "settings", "thresholds"])
        show(profile.narrative, profile.data.model_dump(mode="json"), as_json)


@app.command("show")
def show_details(name: Annotated[str | None, typer.Argument()] = None, as_json: AsJson = False) -> None:
    """Show an athlete's details, and the days that their data covers."""
    with athlete_file(name) as file:
        profile = get_athlete_profile(file)
        show(profile.narrative, profile.data.model_dump(mode="json"), as_json)


@app.command("list")
def list_athletes(as_json: AsJson = False) -> None:
    """List the athletes."""
    with Database(Settings.load()) as db:
        names = [athlete.name for athlete in all_athletes(db)]
    show("\n".join(map(defuse, names)) or "No athletes yet. Run `pacenote athlete set NAME`.", names, as_json)
