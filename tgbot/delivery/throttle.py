"""One person's flood is dropped at the door, before it costs a transaction or the chat's share of messages."""

import time
from enum import IntEnum, auto

from telegram import Update

# (a burst, seconds for each one after it). A group gets only about twenty messages a minute from the bot.
_COMMANDS_IN_A_GROUP = (15, 6.0)
_ANYTHING_ELSE = (40, 0.5)
_MOST_REMEMBERED = 10_000


class Flooding(Exception):
    pass


class Verdict(IntEnum):
    ADMIT = auto()
    WARN = auto()
    DROP = auto()


class Throttle:
    def __init__(self) -> None:
        # When each allowance will be whole again, and whether its owner has been warned. The oldest come first.
        self._allowances: dict[tuple[int, int], tuple[float, bool]] = {}

    def judge(self, update: Update) -> Verdict:
        message, user = update.message, update.effective_user
        if user is None or update.my_chat_member or (message and not (message.text or message.document)):
            return Verdict.ADMIT
        in_group = message.chat_id if message and message.chat_id < 0 else 0
        burst, seconds = _COMMANDS_IN_A_GROUP if in_group else _ANYTHING_ELSE
        # A message counts from when it was written, or those that waited out a restart would look like a flood.
        now = message.date.timestamp() if message else time.time()
        whole_at, warned = self._allowances.pop((user.id, in_group), (now, False))
        admitted = whole_at - now < burst * seconds
        self._allowances[user.id, in_group] = (max(whole_at, now) + seconds, False) if admitted else (whole_at, True)
        if len(self._allowances) > _MOST_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return Verdict.ADMIT if admitted else Verdict.DROP if warned else Verdict.WARN
