"""pacenote demo"""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from analytics.errors import PacenoteError
from analytics.lines import for_reader
from brief import build_brief
from cli.chat import converse
from cli.files import describe
from importers import import_paths
from importers.synthetic import synthetic_export
from store import AthleteFile, Database, Settings, open_file, set_athlete

NAME = "Synthetic Athlete"
QUESTIONS = (
    "How far did I run last week?",
    "And the week before?",
    "What was my fastest half marathon?",
    "If I run the first half at 4:35/km, what do I need for the second to make my goal?",
)
NEXT_STEPS = """\
pacenote athlete set me
pacenote import path/to/activities.csv
pacenote chat"""


def demo() -> None:
    """See the coach at work on a synthetic athlete. Your own data is not touched."""
    with TemporaryDirectory(prefix="pacenote-demo-") as folder:
        settings = Settings.load().model_copy(update={"home": Path(folder), "database_url": None})
        with Database(settings) as db:
            _heading("A synthetic athlete: every activity here is made up")
            file = _synthetic_athlete(db, settings)
            _heading("From the brief that the coach reads before every message")
            sections = build_brief(file).sections
            highlights = [*sections["goal_race"].lines, *sections["volume_trajectory"].lines]
            typer.echo(for_reader(highlights))
            for answer in converse(file, settings, _announced()):
                if isinstance(answer, PacenoteError):
                    raise answer
    _heading("Now with your own training")
    typer.echo(NEXT_STEPS)


def _synthetic_athlete(db: Database, settings: Settings) -> AthleteFile:
    set_athlete(db, NAME)
    file, export = open_file(db, NAME, settings.clock()), settings.in_home("synthetic.json")
    export.write_text(json.dumps(synthetic_export(file.today)))
    typer.echo("\n".join(describe(import_paths(file, [export]))))
    return open_file(db, NAME, settings.clock())


def _announced() -> Iterator[str]:
    for question in QUESTIONS:
        _heading(f"> {question}")
        yield question


def _heading(text: str) -> None:
    typer.secho(f"\n{text}", bold=True)
