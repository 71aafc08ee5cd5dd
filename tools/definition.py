"""What a tool is. The agent, the brief and the command line all call the same definition."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from analytics.errors import InputError, explain
from analytics.lines import Line, for_reader
from store.athlete_file import AthleteFile
from tools.cues import Cue

LONGEST_ARGUMENTS = 3000


class Arguments(BaseModel):
    """A misspelt argument is refused: ignoring it would answer another question."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
    )


class _LeanSchema(GenerateJsonSchema):
    """Without titles and nulls, which cost tokens on every request and tell a model nothing."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        shown = super().default_schema(schema)
        return {key: value for key, value in shown.items() if key != "default" or value not in (None, [])}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class Nothing(BaseModel):
    """The data of a tool that found nothing to report on."""


Args = TypeVar("Args", bound=Arguments)
Data = TypeVar("Data", bound=BaseModel)


@dataclass(frozen=True)
class Result(Generic[Data]):
    lines: Sequence[Line]
    data: Data

    @property
    def narrative(self) -> str:
        return for_reader(self.lines)

    def as_json(self) -> dict[str, Any]:
        return {"narrative": self.narrative, "data": self.data.model_dump(mode="json")}


@dataclass(frozen=True)
class Tool(Generic[Args, Data]):
    name: str
    description: str
    arguments: type[Args]
    function: Callable[[AthleteFile, Args], Result[Data]]
    examples: Sequence[str]
    cues: Sequence[Cue]
    writes: bool

    def __call__(self, file: AthleteFile, /, **arguments: Any) -> Result[Data]:
        return self.function(file, self.check(arguments))

    @property
    def schema(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema(schema_generator=_LeanSchema)
        return {key: value for key, value in schema.items() if key != "title"}

    def check(self, arguments: Mapping[str, Any]) -> Args:
        # Models write null or "" for an argument that they mean to leave out.
        given = {name: value for name, value in arguments.items() if value not in (None, "")}
        if len(str(given)) > LONGEST_ARGUMENTS:
            raise InputError(
                f"The arguments are longer than {LONGEST_ARGUMENTS:,} characters. Ask for less at once."
            )
        try:
            return self.arguments.model_validate(given)
        except ValidationError as error:
            known = ", ".join(self.arguments.model_fields) or "no arguments"
            raise InputError(f"{explain(error)} {self.name} takes {known}.") from None


def tool(
    *, examples: Sequence[str], cues: Sequence[Cue] = (), writes: bool = False
) -> Callable[[Callable[[AthleteFile, Args], Result[Data]]], Tool[Args, Data]]:
    """Defines a tool. A model reads its docstring; the offline coach reads its `examples` and `cues`."""

    def define(function: Callable[[AthleteFile, Args], Result[Data]]) -> Tool[Args, Data]:
        description = " ".join((inspect.getdoc(function) or "").split())
        arguments = get_type_hints(function)["args"]
        return Tool(function.__name__, description, arguments, function, examples, cues, writes)

    return define
