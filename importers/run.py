"""An import from start to finish: find the files, read and save each, and say what happened."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from analytics.errors import InputError
from analytics.sports import WORDS
from importers.executions import refresh_executions
from importers.formats import read
from importers.lifting.notes import LiftingNotes
from importers.lifting.sessions import LOGS
from importers.records import ActivityRecord, Item, Options, Remark, Unreadable
from importers.report import ALREADY_IMPORTED, Report, Skip
from importers.save import Saved, save
from importers.sources import Source, sources_in
from store.athlete_file import AthleteFile
from store.tables import Activity
from store.tables.activities import Flag

Progress = Callable[[Sequence[Source]], Iterable[Source]]

_FLAG_NOTES: dict[Flag, str] = {
    "damaged": "From a damaged file, with what could be recovered",
    "duplicate": "Recorded twice in one file, and counted once",
    "impossible_speed": "Faster than the sport allows, so kept out of totals",
}


def import_paths(
    file: AthleteFile, paths: Iterable[Path | str], options: Options | None = None, progress: Progress = iter
) -> Report:
    """Imports files, folders and zip archives. `progress` wraps the list of files, as a progress bar does."""
    options = options or Options()
    options = replace(options, timezone=options.timezone or file.athlete.timezone)
    report = Report()
    lifting = LiftingNotes()
    touched: dict[str, Activity] = {}
    with sources_in(map(Path, paths)) as sources:
        for source in progress(sources):
            items = _items(source, options)
            saved = save(file, Path(source.name).name, items)
            _count(report, source.name, items, saved)
            lifting.count(items, saved)
            touched |= {activity.id: activity for activity in saved.added + saved.merged}
    refresh_executions(file)
    report.notes = [*lifting.notes(file), *dict.fromkeys(report.notes), *_notes(file, list(touched.values()))]
    return report


def _count(report: Report, source: str, items: list[Item], saved: Saved) -> None:
    """A log's sessions and a recording's sets come along with its entries, and are only noted."""
    formats = {item.format for item in items if isinstance(item, ActivityRecord)}
    report.notes += [item.text for item in items if isinstance(item, Remark)]
    report.sets_added += saved.sets.added
    report.skips += [
        Skip(source=f"{source}, {item.place}" if item.place else source, reason=item.reason)
        for item in items
        if isinstance(item, Unreadable)
    ]
    known = []
    if formats.isdisjoint(LOGS):
        report.added += len(saved.added)
        report.merged += len(saved.merged)
        known += [f"{record.start_utc:%Y-%m-%d %H:%M} UTC" for record in saved.known]
    if "fit" not in formats or (saved.sets.added and not saved.added):
        report.added += saved.sets.added
        known += [f"a set on {record.day}" for record in saved.sets.known]
    report.skips += [Skip(source=f"{source}, {each}", reason=ALREADY_IMPORTED) for each in known]


def _items(source: Source, options: Options) -> list[Item]:
    try:
        return list(read(source.load(), options)) or [Unreadable("", "it lists no activities or sets.")]
    except (InputError, ValidationError) as error:
        return [Unreadable.because("", error)]
    except Exception as error:  # a fault that no reader foresaw must not cost the other files
        return [
            Unreadable("", f"it could not be read ({type(error).__name__}). Export it again, or report this.")
        ]


def _notes(file: AthleteFile, activities: list[Activity]) -> Iterator[str]:
    if guessed := Counter(each.sport for each in activities if "sport_guessed" in each.flags):
        found = ", ".join(file.say.count(n, *WORDS[sport][:2]).text for sport, n in guessed.most_common())
        yield f"No sport named, so guessed from speed: {found}. To correct that, import again with --sport."
    for flag, note in _FLAG_NOTES.items():
        if flagged := [each for each in activities if flag in each.flags]:
            yield f"{note}: {_listed(flagged)}."
    if later := [each for each in activities if each.local_date > file.today]:
        yield f"Dated after today ({file.today}), so the coach does not see them yet: {_listed(later)}."


def _listed(activities: list[Activity]) -> str:
    first = ", ".join(f"{WORDS[each.sport].one} on {each.local_date}" for each in activities[:3])
    return first + (f" and {len(activities) - 3:,} more" if len(activities) > 3 else "")
