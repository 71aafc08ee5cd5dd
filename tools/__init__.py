"""Typed functions that read the store, call analytics, and return a narrative with its data."""

from tools.definition import Result
from tools.registry import TOOLS, call_tool

__all__ = ["TOOLS", "Result", "call_tool"]
