"""One game played twice: by a process that is killed again and again, and then by a bot that never is.

Each life of the process has other dice. The second bot is given those that were committed, so after every input
people must see the same in both games. Whatever was lost, repeated or rolled anew shows as a difference.
"""

import json
import signal
from collections import Counter
from pathlib import Path

from tests.driver import Stage
from tests.harness import ClockedProcess, until

MOMENTS = "half stored", "before the commit", "after the commit", "before a send", "after a send"


class DoomedProcess(ClockedProcess):
    def __init__(self, standin, folder, test_clock):
        super().__init__(standin, folder, test_clock)
        self.command[1] = str(Path(__file__).with_name("doomed_bot.py"))
        self.lives = 0

    def start(self):
        self.lives += 1
        self.environment["ROUNDKEEPER_TEST_LIFE"] = str(self.lives)
        super().start()

    def doom(self, moment, nth):
        (self.folder / "trap").write_text(json.dumps([moment, nth]))

    def take_dice(self):
        log = self.folder / "dice"
        dice = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
        log.unlink(missing_ok=True)
        return dice

    async def death(self):
        assert await self.exit_code() == -signal.SIGKILL, self.log

    async def settle(self):
        await until(lambda: not self.standin.world.updates.waiting)
        at_rest = self.folder / "at_rest"
        for _ in range(2):  # The first report may have been under way already.
            at_rest.unlink(missing_ok=True)
            await until(at_rest.exists)


def _seen(message):
    return str(message), message.document and message.document.data


class _Game:
    """`stage` waits for nothing: every input goes through `_play`."""

    def __init__(self, loop, standin):
        self.run = loop.run_until_complete
        self.stage = Stage(loop, standin, self._nothing)
        self.chats = []

    async def _nothing(self):
        pass

    def sit_down(self, *names):
        """A new group, and its people, of whom the first has added the bot."""
        people = [self.stage.person(name) for name in names]
        group = self.stage.group(*people)
        self.chats = [group, *(person.private for person in people)]
        self._play(lambda: people[0].adds_bot(group), None)
        return group, *people

    def says(self, person, text, chat, kill=None):
        self._play(lambda: person.says(text, chat), kill)

    def taps(self, person, label, chat, kill=None):
        """A toast is not stored, so a kill may take it."""
        card = next((each for each in reversed(self.messages(chat)) if each.button(label)), None)
        assert card, f"No button {label!r}:\n\n{chat.tail()}"
        self._play(lambda: self.stage.people.tap(person.user, card.stored, card.button(label).callback_data), kill)

    def passes(self, seconds, kill=None):
        self._play(lambda: self._skip(seconds), kill)

    def messages(self, chat):
        return chat.messages

    def seen(self):
        return [[_seen(each) for each in self.messages(chat)] for chat in self.chats]


class KilledGame(_Game):
    def __init__(self, loop, process):
        super().__init__(loop, process.standin)
        self.process = process
        self._skip = process.skip
        # For each input: its dice, and what people saw after it.
        self.history = []
        self.kills = Counter()
        # The first copies of what was sent twice.
        self.copies = set()

    def messages(self, chat):
        return [each for each in chat.messages if (chat.id, each.id) not in self.copies]

    def _play(self, act, kill):
        if kill:
            self.process.doom(kill.moment, kill.nth)
        old = self._posts()
        act()
        if kill:
            self.run(self.process.death())
            self.kills[kill.subject, kill.moment] += 1
            before = self._posts()
            self.process.start()
        self.run(self.process.settle())
        if kill:
            self._allow_copies(old, before)
        self.history.append((self.process.take_dice(), self.seen()))

    def _posts(self):
        return {chat: {each.id: _seen(each) for each in chat.messages if each.from_bot} for chat in self.chats}

    def _allow_copies(self, old, before):
        """In each chat, the last message before the kill may come again as the first after it, word for word."""
        for chat, after in self._posts().items():
            last = max(before[chat].keys() - old[chat].keys(), default=None)
            first = min(after.keys() - before[chat].keys(), default=None)
            if last and first and before[chat][last] == after[first]:
                self.copies.add((chat.id, last))


class CalmGame(_Game):
    def __init__(self, bot, test_clock, history):
        super().__init__(bot.loop, bot.standin)
        self.bot = bot
        self._skip = test_clock.skip
        self.history = iter(history)

    def _play(self, act, kill):
        dice, seen = next(self.history)
        for purpose, face in dice:
            self.bot.dice.next(purpose, face)
        rolled = self.bot.dice.rolled
        act()
        self.run(self.bot.serve_timers())
        assert seen == self.seen(), kill
        assert len(dice) == self.bot.dice.rolled - rolled, kill
