"""Pure calculation over plain values and arrays: no database, clock, network or model."""

from analytics.errors import InputError, NotFoundError, PacenoteError

__all__ = ["InputError", "NotFoundError", "PacenoteError"]
