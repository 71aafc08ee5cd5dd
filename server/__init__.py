"""The HTTP API: sign-in by token, conversations, and answers over server-sent events."""

from server.app import create_app

__all__ = ["create_app"]
