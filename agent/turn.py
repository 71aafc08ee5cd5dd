"""One turn: the brief, the history and a message go to the model, and events come out."""

import asyncio
import warnings
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_ai import Agent, AgentRunResult, AgentRunResultEvent, UsageLimits
from pydantic_ai.capabilities import Caching
from pydantic_ai.exceptions import CostNotFoundWarning
from pydantic_ai.messages import (
    AgentStreamEvent,
    FunctionToolCallEvent,
    FunctionToolResultEvent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model

from agent import history
from agent.failures import CutOffError, failure
from agent.gate import Gate, figures_in
from agent.offline import OfflineModel
from agent.prepared import Prepared
from agent.prompt import instructions, message_lines
from agent.sources import Sources, dump_lines, load_lines
from agent.toolset import Desk, declared
from brief import build_brief
from store.athlete_file import AthleteFile
from store.settings import Settings
from store.tables import Turn
from store.tables.conversations import EventType
from tools import call_tool

Emit = Callable[[EventType, dict[str, Any]], Awaitable[None]]

# Room for a reasoning model to think before a short answer.
MAX_OUTPUT_TOKENS = 8192
_AGENT = Agent(
    deps_type=Desk,
    tools=declared(),
    capabilities=[Caching()],
    model_settings={"max_tokens": MAX_OUTPUT_TOKENS},
    name="pacenote",
)
# A local model has no price, so only the limit on tool calls binds it.
warnings.filterwarnings("ignore", category=CostNotFoundWarning)


@dataclass
class TurnRunner:
    """Answers `turn`, and leaves on it and in `memory` what later turns need."""

    file: AthleteFile
    turn: Turn
    memory: history.Memory
    settings: Settings
    model: Model | None
    emit: Emit

    async def run(self, finished: Sequence[Turn]) -> tuple[EventType, dict[str, Any]]:
        """Returns the closing event."""
        earlier = self.memory.fold(finished, self.settings.history_tokens)
        sources = Sources(
            load_lines({k: v for turn in earlier for k, v in turn.lines.items()}), self.memory.line_counts
        )
        prompt = sources.add("m", message_lines(self.turn, self.file.say))
        gate = Gate(sources)
        if self.turn.prepared:
            return "done", await self._present(Prepared.model_validate(self.turn.prepared), prompt, gate)
        try:
            async with asyncio.timeout(self.settings.turn_timeout_s):
                result = await self._converse(prompt, self.memory.messages(earlier), gate)
        except Exception as error:
            # The model is to remember what the reader saw, not calls that were left unanswered.
            sent = [ModelResponse(parts=[TextPart(gate.text)])] if gate.text else []
            self._keep([ModelRequest(parts=[UserPromptPart(prompt)]), *sent], sources)
            return "error", failure(error)
        self._keep(result.new_messages(), sources)
        return "done", {"text": gate.text, "figures": gate.figures, **self._spent(result)}

    async def _present(self, prepared: Prepared, prompt: str, gate: Gate) -> dict[str, Any]:
        await self.emit("tool_call", {"name": prepared.tool, "args": prepared.arguments})
        result = await asyncio.to_thread(call_tool, self.file, prepared.tool, prepared.arguments)
        await self.emit("tool_result", {"name": prepared.tool, **result.as_json()})
        await self._send([*gate.feed(prepared.text), *gate.flush()])
        # The facts go with the message, since a provider may refuse a tool call that its model never made.
        asked = ModelRequest(parts=[UserPromptPart(f"{prompt}\n{gate.sources.add('t', result.lines)}")])
        self._keep([asked, ModelResponse(parts=[TextPart(gate.text)])], gate.sources)
        return {
            "text": gate.text,
            "figures": figures_in(gate.text, result.lines),
            "model": prepared.model,
            "usage": {},
        }

    def _offline_model(self) -> OfflineModel:
        introduce, self.memory.introduced = not self.memory.introduced, True
        return OfflineModel(self.file, introduce=introduce)

    async def _converse(self, prompt: str, messages: list[ModelMessage], gate: Gate) -> AgentRunResult[str]:
        brief = await asyncio.to_thread(build_brief, self.file)
        gate.sources.earlier |= brief.lines
        calls = self.settings.max_tool_calls
        async with _AGENT.run_stream_events(
            prompt,
            model=self.model or await asyncio.to_thread(self._offline_model),
            instructions=instructions(brief),
            message_history=messages,
            deps=Desk(self.file, gate.sources),
            usage_limits=UsageLimits(
                tool_calls_limit=calls, request_limit=calls + 2, cost_limit=self.settings.max_turn_usd
            ),
        ) as events:
            async for event in events:
                if isinstance(event, AgentRunResultEvent):
                    result = event.result
                else:
                    await self._relay(event, gate)
        if result.response.state != "complete" or result.response.finish_reason in (
            "length",
            "content_filter",
            "error",
        ):
            raise CutOffError
        await self._send(gate.flush())
        if not gate.text:
            raise CutOffError
        return result

    async def _relay(self, event: AgentStreamEvent, gate: Gate) -> None:
        match event:
            case (
                PartStartEvent(part=TextPart(content=text))
                | PartDeltaEvent(delta=TextPartDelta(content_delta=text))
            ):
                await self._send(gate.feed(text))
            case FunctionToolCallEvent(part=call):
                await self._send(gate.flush())
                await self.emit("tool_call", {"name": call.tool_name, "args": call.args_as_dict()})
            case FunctionToolResultEvent(part=part):
                result = part.metadata if isinstance(part, ToolReturnPart) else None
                refused = {"narrative": str(part.content), "data": {}, "failed": True}
                await self.emit("tool_result", {"name": part.tool_name, **(result or refused)})

    async def _send(self, deltas: Iterable[str]) -> None:
        if delta := "".join(deltas):
            await self.emit("text", {"delta": delta})

    def _keep(self, messages: Sequence[ModelMessage], sources: Sources) -> None:
        self.turn.transcript = history.transcript(messages)
        self.turn.lines = dump_lines(sources.new)

    def _spent(self, result: AgentRunResult[str]) -> dict[str, Any]:
        """The offline coach uses no tokens, whatever pydantic-ai estimates for it."""
        usage, model = result.usage, self.model
        tokens = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
        cost = None if usage.cost is None else float(usage.cost)
        return {
            "model": f"{model.system}:{model.model_name}" if model else "offline",
            "usage": {name: getattr(usage, name) if model else 0 for name in tokens}
            | {"tool_calls": usage.tool_calls, "cost_usd": cost if model else 0},
        }
