"""pacenote log"""

from datetime import date
from typing import Annotated

import typer

from analytics.errors import InputError
from analytics.lines import for_reader
from analytics.period_words import parse_period
from cli.common import AsJson, AthleteName, athlete_file, parse_date, show
from importers.export import exported_set
from importers.lifting.entries import log_sets, remove_entry, undo_entry
from store import AthleteFile
from tools.lifting.entry import restated


def log(
    sets: Annotated[list[str] | None, typer.Argument(metavar="SETS", show_default=False)] = None,
    day: Annotated[
        str, typer.Option("--date", metavar="DATE", help="Such as 2026-03-15, yesterday or monday.")
    ] = "today",
    new: Annotated[
        bool, typer.Option("--new", help="A new exercise, though the log has others like it.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Remove these sets from that day, or all those of an exercise.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Remove the entry that was typed last.")] = False,
    athlete: AthleteName = None,
    as_json: AsJson = False,
) -> None:
    """Add sets to the lifting log: WEIGHTxREPSxSETS, or SETSxREPS @ WEIGHT.

    Example: pacenote log "bench 85x8x3; squat 100x5, 105x5; pull ups 3x10 +10kg"
    """
    text = " ".join(sets or [])
    if undo and text:
        raise InputError("--undo takes no sets. To name the sets that should go, use --remove.")
    with athlete_file(athlete) as file:
        if undo or remove:
            changed = undo_entry(file) if undo else remove_entry(file, text, _day(file, day))
        else:
            changed = log_sets(file, text, _day(file, day), new=new)
        lines = restated(file, changed, removed=undo or remove)
    key = "removed" if undo or remove else "added"
    show(for_reader(lines), {key: len(changed), "sets": [exported_set(each) for each in changed]}, as_json)


def _day(file: AthleteFile, text: str) -> date:
    named = parse_period(text, file.calendar) if text[:1].isalpha() else None
    return named.start if named and named.days == 1 else parse_date(text)
