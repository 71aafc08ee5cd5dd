"""What the coach reads before every message: one small module per section, built from the tools."""

from brief.build import Brief, build_brief

__all__ = ["Brief", "build_brief"]
