from itertools import takewhile

import jwt
import pytest

from importers import import_paths
from server import conversations
from store.accounts import account_named, grant_coach, revoke_coach
from store.tokens import issue_token
from tests.scripted import Scripted
from tests.support import activity

LAST_WEEK = "How far did I run last week?"
ROUTES = [(method, route.path) for route in conversations.router.routes for method in route.methods]


@pytest.fixture
def file(athlete):
    athlete(activity("2025-10-15", 99), name="Other")
    return athlete(activity("2025-10-15", 12))


def call(caller, method, path, conversation):
    url = path.replace("/api/v1/conversations/{conversation_id}", conversation)
    return caller.http.request(
        method, url, json={"text": "Hello", "athlete": "Test"}, params={"athlete": "Test"}
    )


def test_health_needs_no_token(serve):
    assert serve()().http.get("/healthz").status_code == 200


def test_a_real_history_answers_over_sse(serve, athlete, corpus):
    import_paths(athlete(), [corpus / "history/strava-en-runner-lifter.csv"])
    me = serve()("Test")
    events = me.say(me.start(), LAST_WEEK)
    # The file's six runs of 13 to 19 October 2025.
    assert events[2][2]["data"]["distance_m"] == pytest.approx(
        12910.1 + 14974.5 + 13029.1 + 13056.3 + 32553.5 + 10898.3, abs=1
    )
    assert "97.4 km" in events[-1][2]["text"]


def test_a_turn_streams_and_is_stored(serve, file):
    me = serve()("Test")
    conversation = me.start()
    ids, names, data = zip(*me.say(conversation, LAST_WEEK), strict=True)
    assert list(ids) == list(range(1, len(ids) + 1))
    assert list(dict.fromkeys(names)) == ["message", "tool_call", "tool_result", "text", "done"]
    assert "".join(each.get("delta", "") for each in data) == data[-1]["text"]
    stored = me.http.get(conversation).json()["messages"]
    assert [(m["author"], m["role"], m["text"]) for m in stored] == [
        ("Test", "athlete", LAST_WEEK),
        ("Pacenote", "assistant", data[-1]["text"]),
    ]


def test_an_answer_outlives_its_connection_and_resumes_on_another_server(serve, file):
    me = serve(Scripted(["One. T", 0.3, "wo. Three."]))("Test")
    conversation = me.start()
    with me.http.stream("POST", f"{conversation}/messages", json={"text": "Hello"}) as response:
        seen = next(event for event in me.events(response) if event[1] == "text")
    again = serve()("Test")
    with again.http.stream(
        "GET", f"{conversation}/events", headers={"Last-Event-ID": str(seen[0])}
    ) as response:
        rest = list(takewhile(lambda event: event[1] != "done", again.events(response)))
    assert "".join(event[2]["delta"] for event in [seen, *rest]) == "One. Two. Three."


def test_a_human_coach_joins_until_revoked(serve, db, file):
    grant_coach(db, file.athlete, "Coach")
    model = Scripted(["Noted."])
    as_ = serve(model)
    me, coach = as_("Test"), as_("Coach")
    conversation = me.start()
    with coach.http.stream("GET", f"{conversation}/events") as response:
        watching = coach.events(response)
        me.say(conversation, "Hello")
        assert next(watching)[2]["author"] == "Test"
        assert coach.say(conversation, "Hi")[0][2] == {"author": "Coach", "role": "coach", "text": "Hi"}
        assert "The human coach, “Coach”, writes" in model.read()
        revoke_coach(db, file.athlete, "Coach")
        me.say(conversation, "In private")
        assert "In private" not in str(list(watching))


def test_a_coach_is_answered_from_the_named_athletes_file(serve, db, file, athlete):
    for each in (file, athlete(name="Other")):
        grant_coach(db, each.athlete, "Coach")
    coach = serve()("Coach")
    assert "12.0 km" in coach.say(coach.start(athlete="Test"), LAST_WEEK)[-1][2]["text"]
    assert "99.0 km" in coach.say(coach.start(athlete="other"), LAST_WEEK)[-1][2]["text"]


def test_every_route_refuses_strangers_and_hides_from_other_athletes(serve, file):
    as_ = serve()
    conversation = as_("Test").start()
    for route in ROUTES:
        statuses = [call(caller, *route, conversation).status_code for caller in (as_(), as_("Other"))]
        assert statuses == [401, 404], route


def test_bad_tokens_are_refused(serve, db, settings, file):
    account, as_ = account_named(db, "Test"), serve()
    claims = {"sub": account.id, "aud": "pacenote", "exp": 2**32}
    for token in (
        issue_token(account, settings.signing_secret(), days=-1),
        issue_token(account, "another secret of thirty-two characters", days=1),
        jwt.encode(claims, None, "none"),
        "nonsense",
    ):
        response = as_(token=token).http.post("/api/v1/conversations", json={})
        assert (response.status_code, response.json()["code"]) == (401, "unauthorized")


def test_bad_messages_are_refused_and_not_stored(serve, file):
    me = serve()("Test")
    conversation = me.start()
    bodies = [{"text": " "}, {"text": "x" * 4001}, {}, {"text": 5}, {"text": "x" * 70_000}]
    responses = [me.http.post(f"{conversation}/messages", json=body) for body in bodies]
    assert [response.status_code for response in responses] == [422, 422, 422, 422, 413]
    assert "4,000" in responses[1].json()["message"]
    assert me.http.get(conversation).json()["messages"] == []
