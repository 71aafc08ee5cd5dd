"""The coach: a pydantic-ai agent with the brief and the tools, answering turn by turn."""

import os

# A self-hosted coach contacts nobody unasked, and its output is not the place for a banner.
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")

from agent.coach import Coach

__all__ = ["Coach"]
