"""Between the model and the reader: text passes a sentence at a time, without its ids and tags."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from agent.sources import Sources
from analytics.lines import Line

_ID = r"[bmt]\d+"
_IDS = rf"{_ID}(?:(?:[,;\s–-]|and)+[bmt]?\d+)*"
_BARE = rf"(?i:\[{_IDS}\])"
# Models also put citations in bold or in parentheses. Alone in parentheses, "(T1)" is a transition.
_CITATION = rf"(?:\*\*{_BARE}\*\*|\({_BARE}(?:[,; ]*{_BARE})*\)|{_BARE}|\({_IDS}\))"
_TAG = r"(?i:</?suggest>)"
# A citation may follow the full stop, so a sentence is whole only once the next has begun.
_SENTENCE = re.compile(
    rf".*?(?:\n|[.!?](?:[ \t]*{_CITATION}|</suggest>)*(?=[ \t]+(?:[^\s\[<(*]|<[sS])))", re.DOTALL
)
_MARKUP = re.compile(rf"(?m)^(?:{_CITATION}[ \t]*)+|[ \t]*{_CITATION}|{_TAG}")


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


@dataclass
class Gate:
    sources: Sources
    text: str = ""  # all that has passed
    figures: list[dict[str, str]] = field(default_factory=list)
    _waiting: str = ""
    _space: str = ""  # held back until more follows, so that an answer never ends in it

    def feed(self, delta: str) -> Iterator[str]:
        """The sentences that this completes."""
        self._waiting += delta
        while found := _SENTENCE.match(self._waiting):
            self._waiting = self._waiting[found.end() :]
            yield from self._pass(found[0])

    def flush(self) -> Iterator[str]:
        """What is left when the model stops. Anything it says later is a new paragraph."""
        last, self._waiting = self._waiting, ""
        yield from self._pass(last)
        self._space = "\n\n"

    def _pass(self, sentence: str) -> Iterator[str]:
        clean = self._space + without_markup(sentence)
        clean = clean if self.text else clean.lstrip()
        delta = clean.rstrip()
        self._space = clean[len(delta) :]
        if delta:
            self.text += delta
            self._note_figures(sentence, delta)
            yield delta

    def _note_figures(self, sentence: str, shown: str) -> None:
        cited = (
            id_ for citation in re.findall(_CITATION, sentence) for id_ in re.findall(_ID, citation.lower())
        )
        found = figures_in(shown, filter(None, map(self.sources.get, cited)))
        self.figures += [entry for entry in found if entry not in self.figures]


def figures_in(text: str, sources: Iterable[Line]) -> list[dict[str, str]]:
    """The sources' figures that the text repeats, each with its source."""
    pairs = dict.fromkeys(
        (figure.text, source.text)
        for source in sources
        for figure in source.figures
        if re.search(rf"(?<![\w:.,]){re.escape(figure.text)}(?![\w/]|[:.,]\d)", text, re.IGNORECASE)
    )
    return [{"text": figure, "source": source} for figure, source in pairs]
