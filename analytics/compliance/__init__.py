"""How a ride or run followed its plan: where each step lies in it, and how well each was done."""

from analytics.compliance.alignment import align_steps
from analytics.compliance.analysis import assess
from analytics.compliance.report import ComplianceReport
from analytics.compliance.targets import Thresholds

__all__ = ["ComplianceReport", "Thresholds", "align_steps", "assess"]
