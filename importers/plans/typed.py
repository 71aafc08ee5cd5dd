"""Steps as people type them: 10min 55%, 3x(10min 88%, 5min 50%).

list  = item, parted by commas or lines
item  = [count] part, joined by "/", "with" or nothing, [count]
part  = step | [words] "(" list ")"
"""

import re
from collections import deque
from dataclasses import dataclass, field

from analytics.errors import InputError
from analytics.sports import Sport, sport_named
from analytics.workouts import StepKind, Workout
from importers.plans import parts
from importers.plans.kinds import with_halves
from importers.plans.tokens import EXAMPLE, LENGTHS, TARGETS, Token, tokens_of
from importers.plans.typed_layout import bracketed, split_title
from importers.plans.typed_step import is_known, is_rest, kind_in, read_step

LONGEST_TEXT = 20_000
_IN_A_STEP = LENGTHS | TARGETS | {"word", "effort"}
_BRACKETS = f"its brackets do not pair up. Write repeats like {EXAMPLE}."

Phrase = list[Token]


@dataclass
class _Group:
    members: list["Phrase | _Group"] = field(default_factory=list)
    times: int | None = None
    heading: Phrase = field(default_factory=list)


def read_typed(text: str) -> Workout:
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"it is longer than {LONGEST_TEXT:,} characters. Give only the steps, like {EXAMPLE}."
        )
    title, body = split_title("\n".join(text.lstrip("\ufeff").splitlines()))
    tokens = deque(tokens_of(bracketed(body)))
    sport = _sport(list(tokens))
    whole = _list(tokens, depth=0)
    if tokens:
        raise InputError(_BRACKETS)
    return parts.workout(with_halves(_blocks(whole, sport, 1, None), sport), name=title, sport=sport)


def _sport(tokens: list[Token]) -> Sport | None:
    named = {sport_named(token.text) for token in tokens if token.kind == "word"} - {None, "walk"}
    for token in tokens:
        if token.kind == "pace":
            named.add(
                "swim" if re.search(r"100 ?[my]", token.text) else "row" if "500" in token.text else "run"
            )
    return named.pop() if len(named) == 1 else None


def _next_is(tokens: deque[Token], *kinds: str) -> bool:
    return bool(tokens) and tokens[0].kind in kinds


def _list(tokens: deque[Token], depth: int) -> _Group:
    parts.check_depth(depth)
    group = _Group()
    while tokens and not _next_is(tokens, "close"):
        if _next_is(tokens, "comma", "line", "join"):
            tokens.popleft()
        else:
            group.members.append(_item(tokens, depth))
    return group


def _item(tokens: deque[Token], depth: int) -> _Group:
    parts.check_depth(depth)
    item = _Group(heading=_heading(tokens))
    if _next_is(tokens, "times", "times_after"):
        item.times = _count(tokens.popleft())
    if item.times is not None and _next_is(tokens, "times"):  # 2x 6x30s
        item.members.append(_item(tokens, depth + 1))
    elif _next_is(tokens, "open"):
        item.members.append(_brackets(tokens, depth))
        if item.times is not None and _rest_follows(tokens, joined=True):
            item.members.append(_phrase(tokens))
    else:
        _add_chain(item, tokens, depth)
    if (item.times is None and _next_is(tokens, "times_after")) or (
        item.times is None
        and _next_is(tokens, "times")
        and (len(tokens) == 1 or tokens[1].kind in ("comma", "line", "close"))
    ):
        item.times = _count(tokens.popleft())
    return item


def _heading(tokens: deque[Token]) -> Phrase:
    """The words before a count or a bracket, as in "main set 3x"."""
    count = next((index for index, token in enumerate(tokens) if token.kind != "word"), 0)
    if not count or tokens[count].kind not in ("times", "times_after", "open"):
        return []
    heading = [tokens.popleft() for _ in range(count)]
    if unknown := next((token.text for token in heading if not is_known(token.text)), None):
        raise InputError(
            f"{parts.quoted(unknown)} is not a known word. Remove it, or put it in a first line after #."
        )
    return heading


def _count(token: Token) -> int:
    digits = re.findall(r"\d+", token.text)[0]
    return int(digits[:12])


def _brackets(tokens: deque[Token], depth: int) -> _Group:
    tokens.popleft()
    inside = _list(tokens, depth + 1)
    if not tokens:
        raise InputError(_BRACKETS)
    tokens.popleft()
    return inside


def _add_chain(item: _Group, tokens: deque[Token], depth: int) -> None:
    """The steps of a repeat without brackets: 4x5min 105% / 3min 50%."""
    while _next_is(tokens, *_IN_A_STEP) or (
        item.members and item.times is not None and _next_is(tokens, "open")
    ):
        item.members.append(_brackets(tokens, depth) if _next_is(tokens, "open") else _phrase(tokens))
        if _next_is(tokens, "join"):
            tokens.popleft()
    if not item.members:
        raise InputError(f"a repeat has no steps beside its count. Write it like {EXAMPLE}.")
    if item.times is None or len(item.members) > 1:
        return
    if _rest_follows(tokens, joined=False):
        item.members.append(_phrase(tokens))
    elif (after := _upcoming(tokens)) and kind_in(after) != "cooldown" and not depth:
        step = " ".join(token.text for token in after)
        raise InputError(
            f"{parts.quoted(step)} may be part of the repeat before it, or come after it. "
            f"Put brackets around what is repeated, as in {EXAMPLE}."
        )


def _upcoming(tokens: deque[Token]) -> Phrase:
    """The step after the next mark, if a step comes next."""
    ahead = deque(token for token, _ in zip(tokens, range(30), strict=False))
    while _next_is(ahead, "comma", "line", "join"):
        ahead.popleft()
    phrase = _phrase(ahead)
    return [] if _next_is(ahead, "times", "times_after", "open") else phrase


def _rest_follows(tokens: deque[Token], *, joined: bool) -> bool:
    """Moves on to a rest that belongs to the repeat before it. After brackets, a comma ends the repeat."""
    after = _upcoming(tokens)
    tied = _next_is(tokens, "join") or (is_rest(after) and not (joined and _next_is(tokens, "comma", "line")))
    while after and tied and _next_is(tokens, "comma", "line", "join"):
        tokens.popleft()
    return bool(after) and tied


def _phrase(tokens: deque[Token]) -> Phrase:
    """One step's tokens. Where no mark parts two steps, the second begins at its length."""
    phrase: Phrase = []
    while _next_is(tokens, *_IN_A_STEP):
        if _next_is(tokens, *LENGTHS) and _is_complete(phrase):
            if phrase[0].kind not in LENGTHS and phrase[-1].kind == "word":  # "wu 10min rest 2min"
                tokens.appendleft(phrase.pop())
            break
        phrase.append(tokens.popleft())
    return phrase


def _is_complete(phrase: Phrase) -> bool:
    """In "800m at 4:00" and "400m in 90s" the second length starts no step."""
    has_length = any(token.kind in LENGTHS for token in phrase)
    return has_length and phrase[-1].kind not in LENGTHS and phrase[-1].text not in ("at", "in")


def _blocks(group: _Group, sport: Sport | None, rounds: int, kind: StepKind | None) -> list[parts.Block]:
    rounds *= group.times or 1
    kind = named if (named := kind_in(group.heading)) in ("warmup", "cooldown", "recovery") else kind
    blocks: list[parts.Block] = []
    for member in group.members:
        if isinstance(member, _Group):
            blocks += _blocks(member, sport, rounds, kind)
        else:
            step = read_step(member, sport, rounds)
            blocks.append(step.model_copy(update={"kind": kind}) if kind else step)
    return blocks if group.times is None else [parts.repeat(group.times, blocks)]
