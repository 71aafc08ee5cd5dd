"""The coach without a language model: it picks tools by their examples and reads their narratives out."""

from agent.offline.model import OfflineModel

__all__ = ["OfflineModel"]
