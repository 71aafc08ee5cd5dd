"""Feedback that a model has written, kept so that it is paid for once."""

from typing import Any

from store.accounts import lock_account
from store.database import Database
from store.tables import Account, SavedFeedback


def saved_feedback(db: Database, owner: Account, subject: str, inputs: str) -> dict[str, Any] | None:
    with db.session() as session:
        saved = session.get(SavedFeedback, (owner.id, subject))
    return saved.content if saved and saved.inputs == inputs else None


def save_feedback(db: Database, owner: Account, subject: str, inputs: str, content: dict[str, Any]) -> None:
    with db.session() as session:
        lock_account(session, owner)
        session.merge(SavedFeedback(account_id=owner.id, subject=subject, inputs=inputs, content=content))
