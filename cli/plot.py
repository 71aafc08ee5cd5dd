"""A picture of a workout: each step's target, where it was found, and what was actually done."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter

from analytics.compliance.report import ComplianceReport, Segment
from analytics.compliance.signals import Signals
from analytics.errors import InputError
from analytics.figures import Formatter
from analytics.lines import line
from analytics.streams import Streams
from tools.compliance.narrative import outcome, titled
from tools.compliance.wording import reading

FORMATS = (".png", ".svg", ".pdf")
# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {
    "On target": "#009E73",
    "Too hard": "#D55E00",
    "Too easy": "#0072B2",
    "Uneven or cut short": "#E69F00",
}
INK = "#333333"


def draw(report: ComplianceReport, streams: Streams, say: Formatter, path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"A plot cannot be saved as “{path.name}”. End its name in {', '.join(FORMATS)}.")
    values = Signals.of(streams).by_metric[report.metric]
    figure = Figure(figsize=(13, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    minutes, width = np.arange(len(values)) / 60, min(max(len(values) // 700, 3), len(values))
    axes.plot(
        minutes,
        np.convolve(values, np.ones(width) / width, "same"),
        color="#999999",
        linewidth=0.7,
        label="Actual",
    )
    for segment in report.segments:
        _draw_step(axes, segment, report, say, len(values))
    targets = [each.target_high or 0 for each in report.segments if each.metric == report.metric]
    top = 1.15 * max(*targets, float(np.percentile(np.nan_to_num(values), 99.5)), 1)
    axes.set(xlim=(0, max(minutes[-1], 1)), ylim=(0, top), xlabel="Minutes")
    axes.yaxis.set_major_formatter(
        FuncFormatter(
            lambda value, _: (
                line("{}", reading(value, report.metric, report.sport, say)).text if value else ""
            )
        )
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(_title(report, say), loc="left", parse_math=False)
    swatches = [Patch(color=colour, alpha=0.5, label=name) for name, colour in COLOURS.items()]
    axes.plot([], [], color=INK, label="Step's mean")
    figure.legend(
        handles=[*axes.get_legend_handles_labels()[0], *swatches],
        loc="outside lower center",
        ncols=6,
        frameon=False,
    )
    try:
        figure.savefig(path)
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}). Choose another path.") from None


def _title(report: ComplianceReport, say: Formatter) -> str:
    skipped = sum(each.status == "skipped" and each.compliance_pct is not None for each in report.segments)
    more = line("; {} skipped", say.count(skipped, "step")) if skipped else ""
    return line("{}: {}{}", titled(report), outcome(report, say), more).capitalised().text


def _draw_step(axes: Axes, segment: Segment, report: ComplianceReport, say: Formatter, total_s: int) -> None:
    if segment.start_s is None or segment.end_s is None:
        return
    span = np.array([segment.start_s, segment.end_s]) / 60
    axes.axvline(span[0], color="#DDDDDD", linewidth=0.6, zorder=0)
    if segment.metric != report.metric:
        return
    if segment.actual is not None:
        axes.plot(span, [segment.actual] * 2, color=INK, linewidth=1.2, zorder=4)
    if segment.target_low is not None and segment.target_high is not None:
        low, high = np.full(2, segment.target_low), np.full(2, segment.target_high)
        if segment.ramp:
            low = high = np.array([low[0], high[0]] if segment.ramp == "up" else [high[0], low[0]])
        axes.fill_between(
            span, low * 0.99, high * 1.01, color=_colour(segment), alpha=0.5, linewidth=0, zorder=3
        )
    if segment.compliance_pct is not None and segment.end_s - segment.start_s > total_s / 45:
        score = say.score(segment.compliance_pct).text
        axes.text(
            span.mean(), 0.98, score, ha="center", va="top", fontsize=8, transform=axes.get_xaxis_transform()
        )


def _colour(segment: Segment) -> str:
    named = {"too_hard": "Too hard", "too_easy": "Too easy"}.get(segment.effort or "")
    on_target = segment.effort == "on_target" and segment.status == "done"
    return COLOURS[named or ("On target" if on_target else "Uneven or cut short")]
