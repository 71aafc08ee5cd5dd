"""Steps as people type them: 10min 55%, 3x(10min 88%, 5min 50%).

list  = item, parted by commas or lines
item  = [count] part, joined by "/", "with" or nothing, [count]
part  = step | [words] "(" list ")"
"""

import re
from collections import deque
from dataclasses import dataclass, field
from itertools import islice

from analytics.errors import InputError
from analytics.sports import Sport, sport_named
from analytics.workouts import StepKind, Workout
from importers.plans import parts
from importers.plans.kinds import with_halves
from importers.plans.tokens import EXAMPLE, LENGTHS, TARGETS, Token, tokens_of
from importers.plans.typed_layout import split_title, with_brackets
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
    tokens = deque(tokens_of(with_brackets(body)))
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
        if item.times is not None and _rest_follows(tokens, bracketed=True):
            item.members.append(_phrase(tokens))
    else:
        _add_chain(item, tokens, depth)
    if item.times is None and _count_ends_item(tokens):
        item.times = _count(tokens.popleft())
    return item


def _count_ends_item(tokens: deque[Token]) -> bool:
    last = len(tokens) == 1 or (len(tokens) > 1 and tokens[1].kind in ("comma", "line", "close"))
    return _next_is(tokens, "times_after") or (last and _next_is(tokens, "times"))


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
    counted, joined = item.times is not None, True
    while _next_is(tokens, *_IN_A_STEP) or (counted and _next_is(tokens, "open")):
        if counted and item.members and kind_in(_upcoming(tokens)) == "cooldown":
            return
        if counted and len(item.members) > 1 and not joined:
            raise _in_or_after(_upcoming(tokens))
        item.members.append(_brackets(tokens, depth) if _next_is(tokens, "open") else _phrase(tokens))
        if joined := _next_is(tokens, "join"):
            tokens.popleft()
    if not item.members:
        raise InputError(f"a repeat has no steps beside its count. Write it like {EXAMPLE}.")
    if counted and len(item.members) == 1:
        if _rest_follows(tokens, bracketed=False):
            item.members.append(_phrase(tokens))
        elif (after := _upcoming(tokens)) and kind_in(after) != "cooldown":
            raise _in_or_after(after)


def _in_or_after(phrase: Phrase) -> InputError:
    step = " ".join(token.text for token in phrase) or "("
    return InputError(
        f"{parts.quoted(step)} may be part of the repeat before it, or come after it. "
        f"Put brackets around what is repeated, as in {EXAMPLE}."
    )


def _upcoming(tokens: deque[Token]) -> Phrase:
    """The step after the next mark, if a step comes next."""
    ahead = deque(islice(tokens, 30))
    while _next_is(ahead, "comma", "line", "join"):
        ahead.popleft()
    phrase = _phrase(ahead)
    return [] if _next_is(ahead, "times", "times_after", "open") else phrase


def _rest_follows(tokens: deque[Token], *, bracketed: bool) -> bool:
    """Moves on to a rest that belongs to the repeat before it. After brackets, a comma ends the repeat."""
    after = _upcoming(tokens)
    ended = bracketed and _next_is(tokens, "comma", "line")
    tied = bool(after) and (_next_is(tokens, "join") or (is_rest(after) and not ended))
    while tied and _next_is(tokens, "comma", "line", "join"):
        tokens.popleft()
    return tied


def _phrase(tokens: deque[Token]) -> Phrase:
    """One step's tokens. Where no mark parts two steps, the second begins at its length."""
    phrase: Phrase = []
    while _next_is(tokens, *_IN_A_STEP):
        if _next_is(tokens, *LENGTHS) and _is_complete(phrase):
            _hand_on_word(phrase, tokens)
            break
        phrase.append(tokens.popleft())
    return phrase


def _hand_on_word(phrase: Phrase, tokens: deque[Token]) -> None:
    """Settles whether the word between two unparted steps belongs to the first or the second."""
    last, before = phrase[-1], phrase[-2]
    if last.kind != "word" or (phrase[0].kind in LENGTHS and before.kind in LENGTHS):  # 30s on 30s off
        return
    bare_next = len(tokens) < 2 or tokens[1].kind not in _IN_A_STEP
    signs = [phrase[0].kind == "word", bare_next, kind_in([last]) is not None]
    if sum(signs) < 2:  # "5min 105% rest 3min" and "hard 1min easy 1min" each have two
        raise InputError(f"{parts.quoted(last.text)} stands between two steps. Put a comma between them.")
    tokens.appendleft(phrase.pop())


def _is_complete(phrase: Phrase) -> bool:
    """In "800m at 4:00" and "400m in 90s" the second length starts no step."""
    has_length = any(token.kind in LENGTHS for token in phrase)
    return has_length and phrase[-1].kind not in LENGTHS and phrase[-1].text not in ("@", "at", "in")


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
