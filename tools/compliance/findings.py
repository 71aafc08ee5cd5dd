"""What a coach would point out in a report, most important first, each with what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from analytics.compliance.report import ComplianceReport, Segment
from analytics.figures import Formatter
from analytics.lines import Line, line
from analytics.workouts import StepKind
from tools.compliance.wording import EFFORTS, NOUNS, label, reading, target

FADE = 0.05
_ACTIONS: dict[tuple[StepKind, str], str] = {
    ("work", "too_hard"): "Hold the reps to their target next time, even when they feel easy.",
    (
        "work",
        "too_easy",
    ): "If the reps were all you had, check that your threshold is current, or rest more first.",
    ("work", "uneven"): "Pick a steadier road or a trainer, and settle into each rep rather than surging.",
    ("recovery", "too_hard"): "Keep the recoveries easy: they are what lets you hit the next rep.",
    ("recovery", "too_easy"): "Keep moving gently through the recoveries, if you can still hit the reps.",
    ("recovery", "uneven"): "Keep the recoveries smooth and easy.",
}


@dataclass(frozen=True)
class Finding:
    """One without an `action` is a strength."""

    line: Line
    action: str | None = None


def findings(report: ComplianceReport, say: Formatter) -> list[Finding]:
    if report.verdict == "different":
        mismatch = line("This does not look like that workout, so its scores say little.")
        return [Finding(mismatch, "Check that the plan and the activity belong together.")]
    return [
        *_left_out(report, say),
        *_off_target(report, "work", say),
        *_off_target(report, "recovery", say),
        *_off_length(report, say),
        *_fade(report, say),
        *_on_target(report, say),
    ]


def _of(report: ComplianceReport, kind: StepKind, *, begun: bool = True) -> list[Segment]:
    return [each for each in report.segments if each.kind == kind and (each.was_begun or not begun)]


def _some(some: Sequence[Segment], report: ComplianceReport, say: Formatter) -> Line:
    """ "Rep 3", "2 reps" or "All 5 reps"."""
    if len(some) == 1:
        return label(some[0], report.segments, say)
    every = len(some) == len(_of(report, some[0].kind, begun=False))
    return line("all {}" if every and len(some) > 2 else "{}", say.count(len(some), *NOUNS[some[0].kind]))


def _was(some: Sequence[Segment]) -> str:
    return "was" if len(some) == 1 else "were"


def _left_out(report: ComplianceReport, say: Formatter) -> Iterator[Finding]:
    skipped = [each for each in _of(report, "work", begun=False) if not each.was_begun]
    action = "If you ran out of legs rather than time, try it again fresher or with a lower target."
    if report.verdict == "abandoned":
        begun = _of(report, "work")
        where = label(begun[-1], report.segments, say) if begun else "the warm-up"
        how = "in" if begun and begun[-1].share_done < 0.9 else "after"
        yield Finding(line("The workout was abandoned {} {}.", how, where), action)
    if skipped:
        yield Finding(
            line("{} {} skipped.", _some(skipped, report, say), _was(skipped)).capitalised(), action
        )


def _off_target(report: ComplianceReport, kind: StepKind, say: Formatter) -> Iterator[Finding]:
    """With the figures of the worst of them, since their targets may differ."""
    for effort, words in EFFORTS.items():
        if off := [each for each in _of(report, kind) if each.effort == effort]:
            worst = min(off, key=lambda each: each.compliance_pct or 0)
            which = "" if len(off) == 1 else line("{} averaged ", label(worst, report.segments, say))
            actual = reading(worst.actual or 0, worst.metric, report.sport, say)
            figures = line("{}{} against {}", which, actual, target(worst, report.sport, say) or "")
            said = line("{} {} {}: {}.", _some(off, report, say), _was(off), words, figures)
            yield Finding(said.capitalised(), _ACTIONS[kind, effort])


def _off_length(report: ComplianceReport, say: Formatter) -> Iterator[Finding]:
    work, rests = _of(report, "work"), _of(report, "recovery")
    faults = (
        (
            [each for each in work if each.stops and each.is_hard],
            "interrupted by stops",
            "Find a road where you need not stop.",
        ),
        (
            [each for each in work if each.share_done < 0.8],
            "cut short",
            "Start each rep a touch easier, and see it through.",
        ),
        ([each for each in work if each.share_done > 1.25], "longer than planned", "Stop each rep on time."),
        (
            [each for each in rests[:-1] if each.share_done > 1.3],
            "longer than planned",
            "Start the next rep on time.",
        ),
        ([each for each in rests[:-1] if each.share_done < 0.7], "cut short", "Take each recovery in full."),
    )
    for steps, words, action in faults:
        if steps:
            yield Finding(
                line("{} {} {}.", _some(steps, report, say), _was(steps), words).capitalised(), action
            )


def main_reps(report: ComplianceReport) -> list[Segment]:
    """The reps, as far as they were begun, that the plan spends most time on."""
    time_at: Counter[object] = Counter()
    for each in _of(report, "work", begun=False):
        time_at[each.target_low, each.target_high, each.planned_s] += round(each.planned_s or each.done_s)
    most = max(time_at, key=time_at.__getitem__, default=None)
    reps = _of(report, "work")
    return [
        each for each in reps if (each.target_low, each.target_high, each.planned_s) == most and each.actual
    ]


def _fade(report: ComplianceReport, say: Formatter) -> Iterator[Finding]:
    reps = [each for each in main_reps(report) if each.share_done >= 0.8]
    if len(reps) < 3 or reps[0].metric == "heart_rate":
        return
    values, half = [each.actual or 0 for each in reps], len(reps) // 2
    first, last = (
        line(
            "{} in {}",
            reading(each.actual or 0, each.metric, report.sport, say),
            label(each, report.segments, say),
        )
        for each in (reps[0], reps[-1])
    )
    if (
        min(values[-1] / values[0], fmean(values[-half:]) / fmean(values[:half])) < 1 - FADE
        and values[-1] < values[0]
    ):
        yield Finding(
            line("The reps faded, from {} to {}.", first, last),
            "Begin at the low end of the target, so that the last rep matches the first.",
        )
    elif max(values) - min(values) <= FADE * fmean(values):
        yield Finding(line("The reps were even, from {} to {}.", first, last))


def _on_target(report: ComplianceReport, say: Formatter) -> Iterator[Finding]:
    for kind in ("work", "recovery", "warmup"):
        if good := [
            each for each in _of(report, kind) if each.effort == "on_target" and each.status == "done"
        ]:
            yield Finding(line("{} {} on target.", _some(good, report, say), _was(good)).capitalised())
