"""When to try again the writes that a closed topic or a missing right has held back."""

from dataclasses import dataclass, field

from tgbot import clock
from tgbot.storage import outbox
from tgbot.storage.models import Message

# Each try takes from the chat's share of writes, and may upload a file.
_PROMPT_TRIES = 3
_PAUSE = 300
_SECONDS_HELD = 2 * 24 * 3600
_SECONDS_BETWEEN_SWEEPS = 3600


@dataclass
class _Hold:
    tries: int = 0
    tried_at: float = 0
    # The people who know of it.
    told: set[int] = field(default_factory=set)

    @property
    def is_due(self) -> bool:
        return self.tries < _PROMPT_TRIES or clock.now() - self.tried_at >= _PAUSE


class Holds:
    """Remembers which topics have held writes, so that an update from any other chat costs no query."""

    def __init__(self) -> None:
        # By chat, and then by topic.
        self._chats: dict[int, dict[int, _Hold]] = {}
        self._swept_at = 0.0

    def resume(self) -> None:
        self._sweep()
        for chat_id, thread_id in outbox.refusing_topics():
            self._hold_in(chat_id, thread_id)
            outbox.release(chat_id, thread_id, files=True)

    def _hold_in(self, chat_id: int, thread_id: int) -> _Hold:
        return self._chats.setdefault(chat_id, {}).setdefault(thread_id, _Hold())

    def hold_file(self, file: Message) -> None:
        outbox.hold_file(file, int(clock.now()))
        self._hold_in(file.chat_id, file.thread_id)

    def hold_topic(self, message: Message, actors: set[int]) -> set[int]:
        """Returns those of the people who have yet to be told."""
        outbox.hold_topic(message.chat_id, message.thread_id, int(clock.now()))
        hold = self._hold_in(message.chat_id, message.thread_id)
        untold = actors - hold.told
        hold.told |= actors
        return untold

    def release_before(self, message: Message) -> bool:
        """A new write must not overtake its topic's held ones. Returns whether there were any."""
        is_held = message.thread_id in self._chats.get(message.chat_id, ())
        return is_held and outbox.release(message.chat_id, message.thread_id, files=False)

    def hear(self, chat_id: int, *, rights_changed: bool) -> bool:
        """Returns whether anything is to be tried again."""
        if self._chats and clock.now() - self._swept_at >= _SECONDS_BETWEEN_SWEEPS:
            self._sweep()
        released = False
        for thread_id, hold in self._chats.get(chat_id, {}).items():
            if (rights_changed or hold.is_due) and outbox.release(chat_id, thread_id, files=True):
                hold.tries += 1
                hold.tried_at = clock.now()
                released = True
        return released

    def forget_ended(self) -> None:
        refusing = outbox.refusing_topics()
        for chat_id, topics in list(self._chats.items()):
            self._chats[chat_id] = {each: hold for each, hold in topics.items() if (chat_id, each) in refusing}
            if not self._chats[chat_id]:
                del self._chats[chat_id]

    def _sweep(self) -> None:
        outbox.drop_held(refused_by=int(clock.now()) - _SECONDS_HELD)
        self.forget_ended()
        self._swept_at = clock.now()
