"""Says back what was typed into the log, or taken out of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from analytics.lifting import history_of
from analytics.lines import Line, Quoted, dated, line
from store.athlete_file import AthleteFile
from store.tables import LoggedSet
from tools.lifting.log import as_lift, read_log
from tools.lifting.wording import sets_words


def restated(file: AthleteFile, sets: Sequence[LoggedSet], *, removed: bool) -> list[Line]:
    say = file.say
    lines = [line("{} {}:", "Removed from" if removed else "Logged for", dated(say, sets[0].day))]
    for name, run in groupby(sets, key=lambda each: each.exercise):
        lifts = [as_lift(each) for each in run]
        lines.append(
            line("{}: {}.", Quoted(name), sets_words(lifts, history_of(name, lifts).style, say)).as_item()
        )
    if not removed:
        return [*lines, *_remarks(file, sets)]
    imported = any(each.origin != "typed" for each in sets)
    return (
        [*lines, line("Importing their file again brings them back, so correct it there too.")]
        if imported
        else lines
    )


def _remarks(file: AthleteFile, sets: Sequence[LoggedSet]) -> Iterator[Line]:
    log, own = read_log(file), {each.id for each in sets}
    for name, logged in log.sets.items() if log else ():
        typed = [each.id in own for each in logged]
        if all(typed):
            yield line("{} is a new exercise in the log.", Quoted(name))
        elif log and any(typed) and any(each.day == sets[0].day for each in log.history(name).doubtful):
            yield line(
                "That is far from your other sets of {}, so progress leaves it out. "
                "If it is a slip, run `pacenote log --undo`.",
                Quoted(name),
            )
