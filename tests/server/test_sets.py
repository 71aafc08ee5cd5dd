import json
from itertools import takewhile

import pytest

from store.accounts import grant_coach
from store.scored_sets import scored_sets
from tests.scripted import Scripted
from tests.sets import CLEAN, TIRING, scored

ANALYZE = "/api/session/analyze"


@pytest.fixture
def file(athlete):
    athlete(name="Other")
    return athlete()


def test_the_tiring_set_through_the_route_and_the_chat(serve, db, file):
    grant_coach(db, file.athlete, "Coach")
    as_ = serve()
    me, coach = as_("Test"), as_("Coach")
    conversation = me.start()
    me.http.post(ANALYZE, json=scored(CLEAN, weight_kg=18))
    reply = me.http.post(ANALYZE, json=scored(TIRING, weight_kg=20)).json()
    assert (reply["exercise"], reply["reps_detected"], reply["set_number"]) == (
        "Dumbbell Shoulder Press",
        12,
        2,
    )
    assert (reply["overall_score"], reply["fatigue_detected"]) == (pytest.approx(7.285), True)
    assert reply["consistency_score"] == pytest.approx(7.04, abs=0.005)
    assert [message["text"] for message in me.http.get(conversation).json()["messages"][2:]] == [
        "Scored set 2 of Dumbbell Shoulder Press: 12 reps.",
        reply["feedback"][0],
    ]

    events = me.say(conversation, "which rep did it go wrong on?")
    data = events[2][2]["data"]
    assert (data["overall_score"], round(data["consistency_score"], 2)) == (pytest.approx(7.285), 7.04)
    assert events[-1][2]["text"].startswith("Form began to go at rep 5")
    assert "No language model" in events[-1][2]["text"]
    compared = coach.say(conversation, "how does that compare with set 1?")[-1][2]["text"]
    assert compared.startswith("Set 2 scored 7.3/10, 1.7 points lower than set 1 at 9.0/10.")
    assert me.say(conversation, "should I drop the weight?")[-1][2]["text"].startswith(
        "Drop the weight by about 10%, to 18 kg"
    )


def test_a_set_joins_the_conversation_that_was_last_used_or_starts_one(serve, file):
    me = serve()("Test")
    first = me.http.post(ANALYZE, json=scored(CLEAN)).json()["conversation_id"]
    me.start()
    me.say(f"/api/v1/conversations/{first}", "Hello")
    assert me.http.post(ANALYZE, json=scored(CLEAN)).json()["conversation_id"] == first


def test_a_set_waits_for_an_answer_under_way_and_the_model_then_knows_it(serve, file):
    model = Scripted(["One. T", 0.4, "wo."], ["Noted."])
    me = serve(model)("Test")
    conversation = me.start()
    with me.http.stream("POST", f"{conversation}/messages", json={"text": "Hello"}) as response:
        next(event for event in me.events(response) if event[1] == "text")
        me.http.post(ANALYZE, json=scored(TIRING))
    last = me.say(conversation, "And now?")[-1][0]
    with me.http.stream("GET", f"{conversation}/events") as response:
        log = list(takewhile(lambda event: event[0] < last, me.events(response)))
    assert [name for _, name, _ in log if name != "message"][:6] == [
        "text",
        "text",
        "done",
        "tool_call",
        "tool_result",
        "text",
    ]
    assert "Form began to go at rep 5" in model.read()
    assert "set 1 on Wednesday 22 October (today)" in model.info.instructions


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (scored(CLEAN, exercise_id=99, exercise_name="Snatch"), 400, "UNRECOGNIZED_EXERCISE"),
        (scored(CLEAN, exercise_id=0, exercise_name="curl"), 400, "UNRECOGNIZED_EXERCISE"),
        (scored({}), 400, "NO_REPS_DETECTED"),
        (scored({"Tempo": [None]}), 400, "NO_REPS_DETECTED"),
        (scored({"Tempo": [11]}), 422, "invalid_input"),
        (scored({"Tempo": [float("nan")]}), 422, "invalid_input"),
        (scored(CLEAN, athlete="Other"), 404, "not_found"),
    ],
)
def test_a_refused_set_is_not_stored(serve, file, body, status, code):
    response = serve()("Test").http.post(
        ANALYZE, content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert scored_sets(file) == []


def test_an_unforeseen_fault_leaks_nothing(serve, file, monkeypatch):
    monkeypatch.setattr("agent.strength.feedback.analyze", lambda _: {}["a secret"])
    response = serve()("Test").http.post(ANALYZE, json=scored(CLEAN))
    assert (response.status_code, response.json()["code"], "secret" in response.text) == (
        500,
        "ANALYSIS_FAILED",
        False,
    )


def test_a_stranger_is_refused(serve, file):
    assert serve()().http.post(ANALYZE, json=scored(CLEAN)).status_code == 401
