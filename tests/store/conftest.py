import pytest

from store import set_athlete
from store.accounts import own_seat
from store.conversations import start_thread


@pytest.fixture
def thread(db):
    return start_thread(db, own_seat(db, set_athlete(db, "One")))
