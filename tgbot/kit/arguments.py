"""A command declares its arguments as its handler's parameters: `who: Annotated[str, names]`.

Each is annotated with an argument from `parsing/arguments.py`, or with a function that makes one from the request.
A parameter with a default may be left out.
"""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any

from core.refusal import require
from tgbot.kit.request import Request
from tgbot.parsing import arguments
from tgbot.parsing.unreadable import Unreadable

MAX_NARRATION = 1000
_LONGEST_LINE = 500

# The lines below the command, and whatever follows a #.
Narration = Annotated[str, "narration"]
# All that follows the command's name, for a command with a parser of its own.
Everything = Annotated[str, "everything"]


@cache
def _parameters(handler: Callable[..., object]) -> list[Parameter]:
    return list(signature(handler).parameters.values())[1:]


def read(request: Request, handler: Callable[..., object], args: str) -> dict[str, Any]:
    declared = _parameters(handler)
    if declared and declared[0].annotation == Everything:
        return {declared[0].name: f"{args}\n{request.below}".strip()}
    if not declared and not args and not request.below.strip():
        return {}

    require(len(args) <= _LONGEST_LINE, Unreadable.TOO_LONG, limit=_LONGEST_LINE)
    line, _, comment = f" {args} ".partition(" # ")
    narration = f"{comment.strip()}\n{request.below}".strip()
    require(len(narration) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    _ = request.words.about(request.game)
    example = f"/{request.command} {_.example(request.command)}".strip()
    values = {each.name: narration for each in declared if each.annotation == Narration}
    require(values or not narration, Unreadable.LEFT_OVER, text=narration, example=example)

    given = [each for each in declared if each.annotation != Narration and (line.strip() or each.default is each.empty)]
    annotations = (each.annotation.__metadata__[0] for each in given)
    kinds = [kind(request) if callable(kind) else kind for kind in annotations]
    required = [at for at, each in enumerate(given) if each.default is each.empty]
    return values | {given[at].name: value for at, value in arguments.read(line, kinds, required, example).items()}
