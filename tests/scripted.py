"""A model that says what a test tells it to, and keeps what it was sent."""

import asyncio
import json

from pydantic_ai.models.function import DeltaToolCall, FunctionModel


class Scripted(FunctionModel):
    """Each reply is a list of chunks: text, a (tool, arguments) pair, seconds to wait, or an error.

    The last reply repeats.
    """

    def __init__(self, *replies):
        self.replies, self.requests, self.info = replies, [], None
        super().__init__(stream_function=self._reply, model_name="scripted")

    async def _reply(self, messages, info):
        reply = self.replies[min(len(self.requests), len(self.replies) - 1)]
        self.requests.append(messages[:])
        self.info = info
        for index, chunk in enumerate(reply):
            if isinstance(chunk, Exception):
                raise chunk
            if isinstance(chunk, float):
                await asyncio.sleep(chunk)
            elif isinstance(chunk, tuple):
                yield {index: DeltaToolCall(chunk[0], json.dumps(chunk[1]))}
            else:
                yield chunk

    def read(self, request=-1):
        """The text of a request, without its instructions."""
        parts = (part for message in self.requests[request] for part in message.parts)
        return "\n".join(str(getattr(part, "content", "")) for part in parts)


def types(events):
    return [event.type for event in events]


def streamed(events):
    return "".join(event.data["delta"] for event in events if event.type == "text")
