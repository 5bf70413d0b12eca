"""What every stored value has in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, dataclass_transform

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from core.refusal import Refusal, Why

MAX_NAME = 64
MAX_PHRASE = 160
MAX_COUNT = 999
MAX_MODIFIER = 100

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Label = Annotated[str, Field(max_length=MAX_NAME)]
Phrase = Annotated[str, Field(max_length=MAX_PHRASE)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Modifier = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Base of what becomes JSON. Every subclass is a frozen dataclass. A misspelt field is an error, not a default."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=kw_only)(cls)


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def read(kind: Any, given: Any) -> Any:
    """Validate outside data, naming the first field that is wrong."""
    try:
        return adapter(kind).validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(part) for part in fault["loc"] if part != "[key]")
        value = fault["input"]
        shown = f"{place} = {value!r}" if isinstance(value, str | int | float) else place
        raise Refusal(Why.BAD_FIELD, field=shown[:80]) from None
