"""The SQLModel tables. Quantities are SI and instants UTC. A change here needs a migration."""

from store.tables.activities import Activity, Import, SourceRecord, StreamData
from store.tables.conversations import Conversation, Event, Turn
from store.tables.people import Access, Account, Athlete, Goal, Threshold

__all__ = [
    "Access",
    "Account",
    "Activity",
    "Athlete",
    "Conversation",
    "Event",
    "Goal",
    "Import",
    "SourceRecord",
    "StreamData",
    "Threshold",
    "Turn",
]
