"""Feedback without a model: the report's findings, sorted into the same shape."""

from agent.feedback.schema import Advice, SegmentNote
from analytics.compliance import ComplianceReport
from analytics.figures import Formatter
from analytics.lines import line
from tools.compliance.findings import findings
from tools.compliance.narrative import outcome, titled
from tools.compliance.wording import step_line

NOTED_BELOW_PCT = 80
MOST_NOTES = 6
MOST_ACTIONS = 3


def by_rule(report: ComplianceReport, say: Formatter) -> Advice:
    found = findings(report, say)
    faults = [each.line.text for each in found if each.action]
    strengths = [each.line.text for each in found if not each.action]
    opening = line("{}: {}.", titled(report), outcome(report, say)).capitalised()
    return Advice(
        summary=" ".join([opening.text, *(faults or strengths)[:1]]),
        strengths=strengths,
        improvements=faults[:8],
        action_items=list(dict.fromkeys(each.action for each in found if each.action))[:MOST_ACTIONS]
        or ["Do it the same way next time."],
        segment_notes=[] if report.verdict == "different" else _notes(report, say),
    )


def _notes(report: ComplianceReport, say: Formatter) -> list[SegmentNote]:
    """On the weakest steps: those that were ridden before those that were not, work before the rest."""
    weak = [s for s in report.segments if s.compliance_pct is not None and s.compliance_pct < NOTED_BELOW_PCT]
    weak.sort(key=lambda s: (s.status == "skipped", s.kind not in ("work", "recovery"), s.compliance_pct))
    noted = sorted(weak[:MOST_NOTES], key=lambda each: each.index)
    return [SegmentNote(segment_index=each.index, note=step_line(each, report, say).text) for each in noted]
