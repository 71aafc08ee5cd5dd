"""Steps and targets in words."""

from collections.abc import Sequence

from analytics.compliance.report import ComplianceReport, Segment
from analytics.figures import Figure, Formatter
from analytics.lines import Line, joined, line
from analytics.sports import ON_FOOT, Sport
from analytics.workouts import Metric, StepKind

NOUNS: dict[StepKind, tuple[str, str]] = {
    "warmup": ("warm-up step", "warm-up steps"),
    "work": ("rep", "reps"),
    "recovery": ("recovery", "recoveries"),
    "cooldown": ("cool-down step", "cool-down steps"),
}
_ALONE: dict[StepKind, str] = {
    "warmup": "warm-up",
    "work": "main step",
    "recovery": "recovery",
    "cooldown": "cool-down",
}
EFFORTS = {"too_easy": "too easy", "too_hard": "too hard", "uneven": "uneven"}


def reading(value: float, metric: Metric, sport: Sport, say: Formatter) -> Figure | str:
    match metric:
        case "power":
            return say.power(value)
        case "heart_rate":
            return say.heart_rate(value)
        case "cadence":
            return say.cadence(value, on_foot=sport in ON_FOOT)
    return say.rate(value, sport) if value > 0.2 else "a standstill"


def between(
    low: float, high: float, metric: Metric, sport: Sport, say: Formatter, ramp: str | None = None
) -> Line:
    """A target. The smaller number comes first, which for a pace is the faster end, unless it is a ramp."""
    ends = [line("{}", reading(value, metric, sport, say)) for value in (low, high)]
    if ends[0].text == ends[1].text:
        return ends[0]
    if ramp:
        return line("a ramp from {} to {}", *(ends if ramp == "up" else ends[::-1]))
    if not low:
        return line("at most {}", ends[1])
    return line("{} to {}", *(ends[::-1] if metric == "pace" and sport != "ride" else ends))


def target(segment: Segment, sport: Sport, say: Formatter) -> Line | None:
    if segment.target_low is None or segment.target_high is None:
        return None
    return between(segment.target_low, segment.target_high, segment.metric, sport, say, segment.ramp)


def label(segment: Segment, segments: Sequence[Segment], say: Formatter) -> Line:
    """ "rep 2", or "warm-up" where it is the only one of its kind."""
    alike = [each.index for each in segments if each.kind == segment.kind]
    if len(alike) == 1:
        return line(_ALONE[segment.kind])
    return line("{}", say.numbered(NOUNS[segment.kind][0], alike.index(segment.index) + 1))


def lengths(segment: Segment, say: Formatter) -> tuple[Figure, Figure | None]:
    """As done and as planned, by whichever of distance and time the plan went by."""
    if segment.planned_m and segment.done_m is not None:
        return say.length(segment.done_m, places=0 if segment.done_m < 1000 else 2), say.length(
            segment.planned_m
        )
    if segment.planned_m and segment.status == "skipped":
        return say.length(0), say.length(segment.planned_m)
    return say.duration(segment.done_s), say.duration(segment.planned_s) if segment.planned_s else None


def step_line(segment: Segment, report: ComplianceReport, say: Formatter) -> Line:
    """ "Recovery 1: 5:00 at 170 W against 140 W, too hard, 33%." """
    name, aim = label(segment, report.segments, say), target(segment, report.sport, say)
    if segment.status == "skipped":
        return line("{}: skipped.", name).capitalised()
    done, planned = lengths(segment, say)
    actual = None if segment.actual is None else reading(segment.actual, segment.metric, report.sport, say)
    how = [
        line("{} of {}", done, planned) if planned and is_off_length(segment) else done,
        line("at {}", actual) if actual else None,
        line("against {}", aim) if aim else None,
    ]
    score = None if segment.compliance_pct is None else say.score(segment.compliance_pct)
    return line(
        "{}: {}.", name, joined([joined(how, " "), EFFORTS.get(segment.effort or ""), score])
    ).capitalised()


def is_off_length(segment: Segment) -> bool:
    return abs(segment.share_done - 1) > 0.1
