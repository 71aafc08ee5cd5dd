from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from analytics.errors import InputError, NotFoundError
from store import set_athlete
from store.accounts import grant_coach, own_seat, revoke_coach
from store.conversations import conversations_of, open_thread
from tests.support import NOW

AT = datetime.fromisoformat(NOW)


def test_messages_keep_their_order_and_their_authors(db, thread):
    coachs = open_thread(db, grant_coach(db, thread.seat.athlete, "Coach"), thread.id)
    assert [thread.post("First", AT), coachs.post("Second", AT)] == [1, 2]
    turns = [(turn.author, turn.role, turn.text) for turn in thread.turns()]
    assert turns == [("One", "athlete", "First"), ("Coach", "coach", "Second")]
    assert [event.data["text"] for event in thread.events(after=1)] == ["Second"]


def test_simultaneous_messages_get_consecutive_numbers(thread):
    with ThreadPoolExecutor(4) as pool:
        numbers = list(pool.map(lambda n: thread.post(str(n), AT), range(20)))
    assert sorted(numbers) == [event.number for event in thread.events(0)] == list(range(1, 21))


def test_another_athletes_conversation_looks_like_none_at_all(db, thread):
    other = own_seat(db, set_athlete(db, "Two"))
    for conversation_id in (thread.id, "0" * 32, "a\0"):
        with pytest.raises(NotFoundError, match="No such conversation"):
            open_thread(db, other.account, conversation_id)
    assert conversations_of(db, other) == []
    assert [each.id for each in conversations_of(db, thread.seat)] == [thread.id]


def test_revoking_a_coach_closes_a_thread_that_they_have_open(db, thread):
    coachs = open_thread(db, grant_coach(db, thread.seat.athlete, "Coach"), thread.id)
    revoke_coach(db, thread.seat.athlete, "Coach")
    for attempt in (coachs.turns, lambda: coachs.events(0), lambda: coachs.post("Hello", AT)):
        with pytest.raises(NotFoundError):
            attempt()


@pytest.mark.parametrize("text", [" \n", "x" * 4001], ids=["blank", "long"])
def test_a_message_out_of_bounds_is_not_stored(thread, text):
    with pytest.raises(InputError, match="1 to 4,000 characters"):
        thread.post(text, AT)
    assert thread.events(0) == []


def test_characters_that_no_database_holds_are_dropped(thread):
    thread.post("a\0b\ud800c 🏃", AT)
    assert thread.turns()[0].text == "abc 🏃"
