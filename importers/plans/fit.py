"""The steps of a FIT workout, or those that a device copied into an activity."""

import math

from analytics.errors import InputError
from analytics.sports import Sport, sport_named
from analytics.workouts import MOST_STEPS, Repeat, Step, Workout, flatten
from importers.fit_messages import FitFile, Message, number
from importers.plans import parts
from importers.plans.fit_targets import in_plain_watts, length_of, targets_of
from importers.plans.kinds import kind_of, with_halves


def read_fit_plan(fit: FitFile) -> Workout:
    messages = _first_workout(fit.messages["workout_step"])
    if fit.damaged and (not messages or fit.first("file_id").get("type") != "activity"):
        raise InputError("it is a damaged FIT file. Export it again.")
    if not messages:
        raise InputError(
            "this FIT file holds no workout steps. Give the workout's own file, or type its steps."
        )
    about = fit.first("workout")
    sport = sport_named(str(about.get("sport") or fit.first("session").get("sport")))
    plan = parts.workout(
        with_halves(_blocks(messages, sport), sport),
        name=about.get("wkt_name"),
        description=about.get("wkt_description"),
        sport=sport,
        ftp_w=device_ftp_w(fit, fit.first("session")),
    )
    indexes = dict[int | None, int](enumerate(messages))
    steps = tuple(step.model_copy(update={"number": indexes[step.number]}) for step in plan.steps)
    return plan.model_copy(update={"steps": steps})


def device_ftp_w(fit: FitFile, session: Message) -> float | None:
    """A multisport file holds a setting for each leg, and running power has a threshold of its own."""
    settings, sessions = fit.messages["zones_target"], fit.messages["session"]
    if len(sessions) > 1:
        settings = (
            [settings[sessions.index(session)]]
            if len(settings) == len(sessions) and session in sessions
            else []
        )
    return number(session, "threshold_power") or number(
        next(iter(settings), {}), "functional_threshold_power"
    )


def _first_workout(messages: list[Message]) -> dict[int, Message]:
    """By index. The index starts over where a second workout was begun."""
    if len(messages) > 2 * MOST_STEPS:
        raise InputError(f"it has more than {MOST_STEPS} steps. Split it.")
    indexed: dict[int, Message] = {}
    for position, message in enumerate(messages):
        index = message.get("message_index")
        indexed.setdefault(index if isinstance(index, int) else position, message)
        if position and index == 0:
            break
    return dict(sorted(indexed.items()))


def _blocks(messages: dict[int, Message], sport: Sport | None) -> list[parts.Block]:
    plain_watts = in_plain_watts(list(messages.values()))
    blocks: dict[int, parts.Block] = {}  # by the index at which each begins
    for index, message in messages.items():
        with parts.at(f"step {index + 1}"):
            if not str(message.get("duration_type")).startswith("repeat_until"):
                blocks[index] = _step(message, sport, plain_watts)
            elif (first := int(number(message, "duration_value") or 0)) in blocks:
                inside = [blocks.pop(each) for each in list(blocks) if each >= first]
                blocks[first] = _repeat(message, inside)
            else:
                raise InputError("a repeat goes back to no earlier step. Export the workout again.")
    return list(blocks.values())


def _step(message: Message, sport: Sport | None, plain_watts: bool) -> Step:
    seconds, metres = length_of(message)
    name = message.get("wkt_step_name")
    return parts.step(
        seconds=seconds,
        metres=metres,
        targets=targets_of(message, sport, plain_watts=plain_watts),
        kind=kind_of(message.get("intensity"), name),
        name=name,
    )


def _repeat(message: Message, inside: list[parts.Block]) -> Repeat:
    until, amount = message["duration_type"], number(message, "target_value") or 0
    if until == "repeat_until_steps_cmplt":
        return parts.repeat(amount, inside)
    once = flatten(inside)
    if until == "repeat_until_time" and all(step.seconds for step in once):
        return parts.repeat(math.ceil(amount / 1000 / sum(step.seconds or 0 for step in once)), inside)
    if until == "repeat_until_distance" and all(step.metres for step in once):
        return parts.repeat(math.ceil(amount / 100 / sum(step.metres or 0 for step in once)), inside)
    raise InputError("a repeat ends on a condition, so its rounds are unknown. Give it a number of rounds.")
