"""Taps and inline searches, each waiting for the bot's one answer."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from tgbot.playground.standin.clock import Clock
from tgbot.playground.standin.keyboards import Keyboard
from tgbot.playground.standin.markup import Text
from tgbot.playground.standin.refusals import bad_request
from tgbot.playground.standin.updates import QUERY_LIFETIME

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Toast:
    text: str = ""
    url: str | None = None


@dataclass(frozen=True)
class InlineResult:
    id: str
    title: str
    description: str
    text: Text
    keyboard: Keyboard


@dataclass
class Query(Generic[Answer]):
    id: str
    asked_at: float
    answer: Answer | None = None


class Queries(Generic[Answer]):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._unanswered: dict[str, Query[Answer]] = {}
        self._asked = 0

    def ask(self) -> Query[Answer]:
        self._asked += 1
        query = Query[Answer](str(self._asked), self._clock.now())
        self._unanswered[query.id] = query
        return query

    def answer(self, query_id: str, answer: Answer) -> None:
        query = self._unanswered.pop(query_id, None)
        if query is None or self._clock.now() - query.asked_at > QUERY_LIFETIME:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        query.answer = answer
