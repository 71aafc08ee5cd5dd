"""A compliance report as lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from statistics import fmean

from analytics.compliance.report import ComplianceReport
from analytics.figures import Formatter
from analytics.lines import Line, Quoted, joined, line
from tools.compliance.findings import findings, main_reps
from tools.compliance.wording import NOUNS, label, reading, step_line

MOST_STEP_LINES = 25


def titled(report: ComplianceReport) -> Quoted | str:
    return Quoted(report.name) if report.name else "the planned workout"


def outcome(report: ComplianceReport, say: Formatter) -> Line:
    """ "85% overall, grade B" """
    if report.verdict == "different":
        return line("not recognisable in what was recorded")
    if report.overall_pct is None or report.grade is None:
        return line("not scored, as it has no targets or lengths")
    abandoned = "abandoned, " if report.verdict == "abandoned" else ""
    return line("{}{} overall, grade {}", abandoned, say.score(report.overall_pct), report.grade)


def summary(report: ComplianceReport, say: Formatter) -> list[Line]:
    """Everything but the overall score and the steps."""
    found = [finding.line for finding in findings(report, say)]
    if report.verdict == "different":
        return [*found, *_data(report, say)]
    return [*_scores(report, say), *found, *_cadence(report, say), *_data(report, say)]


def steps(report: ComplianceReport, say: Formatter) -> Iterator[Line]:
    """Of a long plan, the lowest-scoring. A run of skipped steps takes one line."""
    begun = sorted((s for s in report.segments if s.status != "skipped"), key=lambda s: s.compliance_pct or 0)
    shown = {each.index for each in begun[:MOST_STEP_LINES]}
    yield line("Step by step:" if len(begun) <= MOST_STEP_LINES else "The lowest-scoring steps, in order:")
    for skipped, run in groupby(report.segments, key=lambda each: each.status == "skipped"):
        segments = list(run)
        if skipped and len(segments) > 1:
            ends = (label(each, report.segments, say) for each in (segments[0], segments[-1]))
            yield line("Skipped: everything from {} to {}.", *ends).as_item()
        else:
            yield from (step_line(s, report, say).as_item() for s in segments if skipped or s.index in shown)


def _scores(report: ComplianceReport, say: Formatter) -> Iterator[Line]:
    hard = None if report.hard_pct == report.work_pct else report.hard_pct
    for name, score in (("Work", report.work_pct), ("Hard steps", hard), ("Recoveries", report.recovery_pct)):
        if score is not None:
            yield line("{} scored {}.", name, say.score(score))
    statuses = Counter(each.status for each in report.segments if each.kind == "work")
    if statuses.total() > 1:
        done, planned = (say.count(number, *NOUNS["work"]) for number in (statuses["done"], statuses.total()))
        yield line("Completed {} of {}.", replace(done, text=str(done.value)), planned)


def _cadence(report: ComplianceReport, say: Formatter) -> Iterator[Line]:
    """Of the reps alone: the recoveries would pull a whole activity's mean down."""
    reps = main_reps(report)
    cadences, rates = (
        [value for each in reps if (value := getattr(each, name))] for name in ("avg_cadence", "avg_hr")
    )
    means = [
        reading(fmean(cadences), "cadence", report.sport, say) if cadences else None,
        say.heart_rate(fmean(rates)) if rates else None,
    ]
    if any(means):
        yield line("The main work averaged {}.", joined(means, " and "))


def _data(report: ComplianceReport, say: Formatter) -> Iterator[Line]:
    quality = report.data_quality
    if report.extra_s >= 300:
        yield line("Outside the plan: {}.", say.hours(report.extra_s))
    if quality.rating != "good":
        causes = (
            ("paused or unrecorded", quality.gap_s),
            ("at zero", quality.zero_s),
            ("without a reading", quality.missing_s),
        )
        parts = joined(line("{} {}", say.duration(seconds), words) for words, seconds in causes if seconds)
        yield line(
            "The recording's quality is {}: {}.", quality.rating, parts if parts.text else "few samples"
        )
    yield from map(Line, report.notes)
