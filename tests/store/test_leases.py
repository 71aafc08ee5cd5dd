from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from store import leases
from store.conversations import start_thread
from store.leases import Lease, LeaseLostError
from tests.support import NOW

AT = datetime.fromisoformat(NOW)


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    """Stops the clock that leases go by, at so many seconds from the start."""

    def to(seconds):
        monkeypatch.setattr(leases, "real_now", lambda: AT + timedelta(seconds=seconds))

    to(0)
    return to


@pytest.fixture
def held(db, thread):
    """A lease on a conversation with one message waiting."""
    thread.post("First", AT)
    lease = Lease(db, thread.id)
    assert lease.take()
    return lease


@pytest.fixture
def rival(db, thread):
    return Lease(db, thread.id)


def test_there_is_no_lease_without_a_turn_to_answer(rival):
    assert not rival.take()


def test_of_simultaneous_takers_one_wins(db, thread):
    thread.post("First", AT)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(Lease.take, [Lease(db, thread.id) for _ in range(8)])) == 1


def test_a_lease_covers_one_conversation(db, thread, held):
    other = start_thread(db, thread.seat)
    other.post("Elsewhere", AT)
    assert Lease(db, other.id).take()


def test_only_the_holder_can_release(held, rival):
    rival.release()
    assert not rival.take()
    held.release()
    assert rival.take()


def test_a_lease_lasts_thirty_seconds_from_its_renewal(held, rival, set_clock):
    set_clock(20)
    assert held.renew()
    set_clock(49)
    assert not rival.take()
    set_clock(51)
    assert rival.take()


def test_after_a_takeover_the_old_holder_can_write_nothing(thread, held, rival, set_clock):
    turn = held.next_turn()
    held.begin(turn)
    held.append(turn, "text", {"delta": "Half an ans"})
    set_clock(31)
    assert rival.take()
    assert not held.renew()
    for write in (
        lambda: held.begin(turn),
        lambda: held.append(turn, "text", {"delta": "wer"}),
        lambda: held.finish(turn, "done", {}, None),
    ):
        with pytest.raises(LeaseLostError):
            write()
    abandoned = rival.next_turn()
    assert abandoned.status == "running"
    rival.finish(abandoned, "error", {}, None)
    assert [event.type for event in thread.events(0)] == ["message", "text", "error"]
    assert [(each.status, each.answer) for each in thread.turns()] == [("error", "Half an ans")]


def test_turns_are_answered_in_order_and_carry_memory_on(thread, held):
    thread.post("Second", AT)
    memories = []
    for _ in range(2):
        turn = held.next_turn()
        memories.append(held.begin(turn)[1])
        for delta in ("To ", turn.text):
            held.append(turn, "text", {"delta": delta})
        held.finish(turn, "done", {}, {"last": turn.text})
    assert held.next_turn() is None
    assert memories == [{}, {"last": "First"}]
    assert [turn.answer for turn in thread.turns()] == ["To First", "To Second"]
    assert [turn.text for turn in held.finished_turns(after=1)] == ["Second"]
    assert [event.turn for event in thread.events(0)] == [1, 2, 1, 1, 1, 2, 2, 2]


def test_an_answer_with_characters_that_no_database_holds_still_ends(thread, held):
    turn = held.next_turn()
    held.append(turn, "text", {"delta": "a\0b\ud800c"})
    held.finish(turn, "done", {}, None)
    assert thread.turns()[0].answer == "abc"
