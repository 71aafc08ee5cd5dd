"""The offline coach as a pydantic-ai model, so that it runs through the same loop and stream as any other."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterator
from functools import partial

from pydantic_ai.messages import ModelMessage, ToolCallPart, ToolReturnPart, UserPromptPart
from pydantic_ai.models.function import AgentInfo, DeltaToolCall, DeltaToolCalls, FunctionModel

from agent.offline.matching import Call, Matcher
from agent.offline.words import UNWELL
from analytics.errors import PacenoteError
from store.athlete_file import AthleteFile
from store.exercises import exercises_for
from store.lifting import sets_per_exercise
from store.plans import plans_of
from tools import TOOLS, call_tool

NO_MODEL = (
    "No language model is connected, so I only look things up and apply fixed rules. To connect one, "
    "set ANTHROPIC_API_KEY, GOOGLE_API_KEY or OPENAI_API_KEY, or PACENOTE_MODEL=ollama:NAME."
)
_UNSURE = "I can't answer that one from the file, and I won't guess. I can answer questions like these:"
_INVITATION = "Ask me about the training on file, for example:"
_HEALTH = (
    "I can't judge pain or illness. If it is sharp, worsening or in your chest, or you feel faint, "
    "stop training and get medical help."
)


class OfflineModel(FunctionModel):
    """`introduce` adds the notice that no language model is connected."""

    def __init__(self, file: AthleteFile, *, introduce: bool = False) -> None:
        tools = [tool for tool in TOOLS.values() if not tool.writes]
        exercises = [*sets_per_exercise(file), *exercises_for(file.db.settings).phrases()]
        self._matcher = Matcher(tools, file.calendar, exercises, partial(_has_data, file))
        self._file, self._introduce = file, introduce
        super().__init__(stream_function=self._respond, model_name="offline")

    async def _respond(
        self, messages: list[ModelMessage], _: AgentInfo
    ) -> AsyncIterator[str | DeltaToolCalls]:
        question = _question(messages)
        results = [part for part in messages[-1].parts if isinstance(part, ToolReturnPart)]
        calls = [] if results else await asyncio.to_thread(self._calls, question, _last_call(messages))
        if calls:
            yield {n: DeltaToolCall(call.tool, json.dumps(call.arguments)) for n, call in enumerate(calls)}
            return
        for paragraph in self._paragraphs(question, results):
            for text in f"{paragraph}\n\n".splitlines(keepends=True):
                yield text

    def _calls(self, question: str, previous: Call | None) -> list[Call]:
        """A plan's name is a title even without quotes, where nothing else explains it."""
        if calls := self._matcher.calls(question, previous):
            return calls
        names = {plan.workout.get("name") or "" for plan in plans_of(self._file)}
        named = [
            name for name in names if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", question) and name
        ]
        if not named:
            return []
        quoted = re.sub(f"(?i){re.escape(max(named, key=len))}", r'"\g<0>"', question, count=1)
        return self._matcher.calls(quoted, previous)

    def _paragraphs(self, question: str, results: list[ToolReturnPart]) -> Iterator[str]:
        if UNWELL.search(question):
            yield _HEALTH
        for result in results:
            yield str(result.content)
        if not results:
            opening = _INVITATION if self._matcher.is_small_talk(question) else _UNSURE
            yield "\n- ".join([opening, *self._matcher.suggestions(question)])
        if self._introduce:
            yield NO_MODEL


def _has_data(file: AthleteFile, call: Call) -> bool:
    try:
        return bool(call_tool(file, *call).data.model_fields_set)
    except PacenoteError:
        return False


def _question(messages: list[ModelMessage]) -> str:
    """The latest message, without its heading and ids."""
    prompts = [part for message in messages for part in message.parts if isinstance(part, UserPromptPart)]
    return " ".join(re.sub(r"^\[m\d+\] ", "", text) for text in str(prompts[-1].content).splitlines()[1:])


def _last_call(messages: list[ModelMessage]) -> Call | None:
    calls = [part for message in messages for part in message.parts if isinstance(part, ToolCallPart)]
    return Call(calls[-1].tool_name, calls[-1].args_as_dict()) if calls else None
