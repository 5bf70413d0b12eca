"""One person's flood is dropped at the door, before it costs a transaction or the chat's share of messages."""

import re
from collections.abc import Collection
from enum import IntEnum, auto
from typing import Any

from telegram import Message, Update, User

from tgbot import clock

# (a burst, seconds for each one after it). A group gets only about twenty messages a minute from the bot.
_COMMANDS_IN_A_GROUP = (15, 3.0)
_ANYTHING_ELSE = (40, 0.5)
_MOST_REMEMBERED = 10_000
_COMMAND = re.compile(r"/(?P<name>\w+)(@(?P<bot>\w+))?", re.ASCII)


class Flooding(Exception):
    pass


class Verdict(IntEnum):
    ADMIT = auto()
    WARN = auto()
    DROP = auto()


class Throttle:
    def __init__(self, commands: Collection[str]) -> None:
        self._commands = commands
        # When each allowance will be whole again, and whether its owner has been warned. The oldest come first.
        self._allowances: dict[tuple[int, int], tuple[float, bool]] = {}
        # By the update's id. One that could not be stored comes again, and is not charged again.
        self._verdicts: dict[int, Verdict] = {}

    def judge(self, update: Update) -> Verdict:
        if not update.effective_user or not self._asks_something(update):
            return Verdict.ADMIT
        if update.update_id not in self._verdicts:
            self._verdicts[update.update_id] = self._charge(update.effective_user, update.message)
            _forget_oldest(self._verdicts)
        return self._verdicts[update.update_id]

    def _asks_something(self, update: Update) -> bool:
        """An administrator gets all of a group's talk, and other bots' commands too."""
        message = update.message
        if message is None:
            return bool(update.callback_query or update.inline_query)
        if message.chat_id > 0:
            return True
        command = _COMMAND.match((message.text or "").lower())
        addressees = None, update.get_bot().username.lower()
        return bool(command and command["name"] in self._commands and command["bot"] in addressees)

    def _charge(self, user: User, message: Message | None) -> Verdict:
        in_group = message.chat_id if message and message.chat_id < 0 else 0
        burst, seconds = _COMMANDS_IN_A_GROUP if in_group else _ANYTHING_ELSE
        # A message counts from when it was written, or those that waited out a restart would look like a flood.
        now = message.date.timestamp() if message else clock.now()
        whole_at, warned = self._allowances.pop((user.id, in_group), (now, False))
        admitted = whole_at - now < burst * seconds
        self._allowances[user.id, in_group] = (max(whole_at, now) + seconds, False) if admitted else (whole_at, True)
        _forget_oldest(self._allowances)
        return Verdict.ADMIT if admitted else Verdict.DROP if warned else Verdict.WARN


def _forget_oldest(remembered: dict[Any, Any]) -> None:
    if len(remembered) > _MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
