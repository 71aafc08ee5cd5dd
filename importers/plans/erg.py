"""ERG and MRC files: points of minutes and watts, or percent of FTP, joined by straight lines."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from analytics.errors import InputError
from analytics.workouts import Step, Workout
from importers.markup import decimal
from importers.plans import parts

_SECTION = re.compile(r"\[ *((?:end +)?course +[a-z]+) *\]", re.IGNORECASE)
_COLUMNS = re.compile(r"^[^\w\n]*minutes[ \t,;]+(watts|percent|ftp)", re.IGNORECASE | re.MULTILINE)
# Some writers cannot put two points at one time, and take a second to change level.
_JUMP_S = 1.3
# A line that wanders this little, turning this often, draws a range and not a series of ramps.
_WANDER_SHARE, _WANDER_S, _WANDER_TURNS = 0.1, 90, 3


class _Line(NamedTuple):
    seconds: float
    start: float
    end: float
    ramp: bool = True


def is_erg(text: str) -> bool:
    return bool(_SECTION.search(text))


def read_erg(text: str) -> Workout:
    rows = list(_rows(text))
    header = "\n".join(row for section, _, row in rows if section != "course data")
    if not (columns := _COLUMNS.search(header)):
        raise InputError(
            "its header names no target, as in a course of gradients. Add MINUTES WATTS or MINUTES PERCENT."
        )
    settings = {
        key.strip().lower(): value.strip()
        for key, _, value in (row.partition("=") for row in header.splitlines())
    }
    points = _points([(number, row) for section, number, row in rows if section == "course data"])
    lines = _without_wander(_straightened(_lines(points)))
    return parts.workout(
        [_step(line, in_watts=columns[1].lower() == "watts") for line in lines],
        name=re.sub(r"(?i)\.(?:erg|mrc)$", "", settings.get("file name", "")),
        description=settings.get("description"),
        sport="ride",
        ftp_w=decimal(settings.get("ftp")),
    )


def _rows(text: str) -> Iterator[tuple[str, int, str]]:
    """Each line that says something, with its section and number."""
    section = ""
    for number, row in enumerate(map(str.strip, text.splitlines()), 1):
        if found := _SECTION.search(row):
            section = " ".join(found[1].lower().split())
        elif row and not row.startswith((";", "#")):
            yield section, number, row
    if section == "course data":
        raise InputError("it stops before [END COURSE DATA], so it may be cut off. Export it again.")


def _points(rows: list[tuple[int, str]]) -> list[tuple[float, float]]:
    points: list[tuple[float, float]] = []
    for number, row in rows:
        cells = re.split(r",?[\s;]+", row) if re.search(r"[\s;]", row) else row.split(",", 1)
        if len(cells) > 1 and cells[1].lower() == "lap":
            continue
        minutes, level = (decimal(cell.removesuffix("%")) for cell in [*cells, ""][:2])
        if minutes is None or level is None:
            raise InputError(f"line {number}, {parts.quoted(row)}, is not minutes and a target. Correct it.")
        if points and minutes * 60 < points[-1][0]:
            raise InputError(f"line {number} goes back in time. Give minutes from the start, in order.")
        points.append((minutes * 60, level))
    return points


def _lines(points: list[tuple[float, float]]) -> Iterator[_Line]:
    carried_s = 0.0
    for (begin, start), (finish, end) in pairwise(points):
        carried_s += finish - begin
        if carried_s > _JUMP_S:
            yield _Line(carried_s, start, end)
            carried_s = 0


def _straightened(lines: Iterator[_Line]) -> list[_Line]:
    """Joins each line to the one that it merely continues."""
    joined: list[_Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last and last.end == line.start and math.isclose(_slope(last), _slope(line), rel_tol=0.02):
            joined[-1] = _Line(last.seconds + line.seconds, last.start, line.end)
        else:
            joined.append(line)
    return joined


def _slope(line: _Line) -> float:
    return (line.end - line.start) / line.seconds


def _without_wander(lines: list[_Line]) -> Iterator[_Line]:
    run: list[_Line] = []
    low = high = 0.0
    for line in lines:
        low, high = min(low, line.end), max(high, line.end)
        short = max(line.seconds, run[-1].seconds if run else 0) <= _WANDER_S
        if not (run and short and run[-1].end == line.start and high - low <= _WANDER_SHARE * high):
            yield from _as_range(run)
            run, (low, high) = [], sorted((line.start, line.end))
        run.append(line)
    yield from _as_range(run)


def _as_range(run: list[_Line]) -> list[_Line]:
    slopes = [_slope(line) for line in run if line.start != line.end]
    if sum(one * other < 0 for one, other in pairwise(slopes)) < _WANDER_TURNS:
        return run
    levels = [run[0].start, *(line.end for line in run)]
    return [_Line(sum(line.seconds for line in run), min(levels), max(levels), ramp=False)]


def _step(line: _Line, *, in_watts: bool) -> Step:
    per = 1 if in_watts else 100
    scale: parts.Scale = "absolute" if in_watts else "threshold"
    target = parts.target(line.start / per, line.end / per, "power", scale, ramp=line.ramp)
    return parts.step(seconds=round(line.seconds, 2), targets=[target])
