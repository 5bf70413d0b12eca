"""People who tap and type at random. They know only what the chat shows and which commands are registered."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from core.rulesets import RULESETS
from tests.driver import Message
from tgbot.app import FEATURES
from tgbot.i18n.language import Words
from tgbot.kit import Topic, cards
from tgbot.kit.buttons import ButtonData

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.txt"))
NOISE = ("<b>&", "0", "3", "-1", "+10", "99999999999999999999", "ё", "d10", "#", "🙂", "{n}", "%s")
# The bot teaches its syntax by example, after a colon.
EXAMPLE = re.compile(r": ([^:\n]+)$")
# How much of a state's novelty rubs off on the button that leads to it, and from how many taps away.
DISCOUNT, FORESIGHT = 0.6, 3
NOT_THE_PARTYS = (Topic.FIGHTS, Topic.RUNNING, Topic.SHEETS, Topic.OTHER)


@dataclass(frozen=True)
class Seen:
    """A button, as somebody saw it."""

    message: Message = field(compare=False)
    state: str
    data: str

    @property
    def kind(self):
        return self.state, ButtonData.read(self.data).verb


def buttons_on(message):
    every = [button.callback_data for row in message.stored.keyboard for button in row if button.callback_data]
    card = cards.by_id(ButtonData.read(every[0]).card) if every else None
    return [Seen(message, card.place, data) for data in every] if card else []


def live_cards(chat):
    """The buttons of each of the chat's lowest cards."""
    return [seen for message in [each for each in chat.messages if each.buttons][-3:] if (seen := buttons_on(message))]


class Curiosity:
    """Prefers what has been tried least, and what leads there, so that rare screens are reached in few steps."""

    def __init__(self):
        self.tried = Counter()
        self.offered = defaultdict(set)
        self.leads_to = defaultdict(set)

    def weights(self, kinds):
        promise = Counter()

        def weight(kind):
            further = max((promise[state] for state in self.leads_to[kind]), default=0)
            return max(1 / (1 + self.tried[kind]) ** 2, DISCOUNT * further)

        for _ in range(FORESIGHT):
            for state, offered in self.offered.items():
                promise[state] = max(map(weight, offered))
        return [weight(kind) ** 2 for kind in kinds]


class RandomTable:
    """A new group in the lobby of a fight: the GM, two players with ready-made characters, and some NPCs."""

    commands = tuple(FEATURES.commands)

    def __init__(self, stage, game, language, random, curiosity):
        self.stage, self.game, self.random, self.curiosity = stage, game, random, curiosity
        self.words = Words(language, game)
        self.people = [stage.person(name, language) for name in ("Greg", "<Аня> & Co", "Bob")]
        self.gm = self.people[0]
        self.group = stage.group(*self.people)
        self.chats = [self.group, *(person.private for person in self.people)]
        self.old = []
        self.gm.adds_bot(self.group)
        for person in self.people:
            person.says(f"/new {game} {person.name}", person.private)
        self._open()

    def _open(self):
        self.gm.says(f"/fight {self.game}", self.group)
        for player, key in zip(self.people[1:], RULESETS[self.game].form.ready_made, strict=False):
            player.taps(self.words.name(key), self.group)
        self.gm.says(f"/npc {self.words.example('npc')}")
        if self.random.random() < 0.5:
            self.gm.says(f"/distance {self.random.choice((2, 8, 30))}m")

    def _example(self, command):
        return self.words.example(command).split()

    def step(self):
        """Somebody does something. Returns the buttons of the cards that are new or changed."""
        visible = [seen for chat in self.chats for card in live_cards(chat) for seen in card]
        kind, act = self._choose(visible)
        self.curiosity.tried[kind] += 1
        act()
        changed = [card for chat in self.chats for card in live_cards(chat) if not set(card) <= set(visible)]
        for card in changed:
            self.curiosity.offered[card[0].state] |= {seen.kind for seen in card}
            self.curiosity.leads_to[kind].add(card[0].state)
            self.old.append(self.random.choice(card))
        return changed

    def _choose(self, visible):
        random = self.random
        if self.old and random.random() < 0.06:
            return "stale", partial(self._tap, random.choice(self.old))
        random.shuffle(visible)
        acts = {seen.kind: partial(self._tap, seen) for seen in visible}
        typing = (seen for seen in visible if seen.message.chat is not self.group)
        acts |= {(seen.state, "typed"): partial(self._type, seen.message) for seen in typing}
        for name in random.sample(self.commands, 4):
            chat = random.choice([self.group, self.group, self.gm.private, random.choice(self.chats)])
            acts[name, chat is self.group] = partial(self._command, name, chat)
        kinds = sorted(acts, key=str)
        kind = random.choices(kinds, self.curiosity.weights(kinds))[0]
        return kind, acts[kind]

    def _somebody_in(self, chat):
        """Mostly the GM, who may do everything."""
        return self.random.choice([self.gm] * 7 + self.people) if chat is self.group else chat.members[0]

    def _tap(self, seen):
        person = self._somebody_in(seen.message.chat)
        if url := person.presses(seen.data, seen.message).url:
            person.follows(url)

    def _word(self, chat):
        shown = [word for message in chat.messages[-3:] for word in " ".join([message.text, *message.buttons]).split()]
        return self.random.choice(shown if shown and self.random.random() < 0.7 else NOISE)

    def _command(self, name, chat):
        example = self._example(name)
        bent = [self._word(chat) if self.random.random() < 0.3 else word for word in [*example, ""]]
        words = self.random.choice([[], example, example, bent])
        self._somebody_in(chat).says(" ".join([f"/{name}", *words]).strip(), chat)

    def _type(self, card):
        person, luck = self._somebody_in(card.chat), self.random.random()
        files = [message.document for message in card.chat.messages if message.document]
        if files and luck < 0.1:
            person.sends_file(files[-1].name, files[-1].data, card.chat)
        elif luck < 0.2:
            person.says(self.random.choice(SAMPLES).read_text(encoding="utf-8"), card.chat)
        elif luck < 0.6 and (example := EXAMPLE.search(card.text)):
            person.says(example[1], card.chat)
        else:
            person.says(f"{self._word(card.chat)} {self.random.choice(NOISE)}", card.chat)


class RandomParty(RandomTable):
    """The same people between fights. A fight that they open is called off."""

    commands = tuple(name for name, each in FEATURES.commands.items() if each.topic not in NOT_THE_PARTYS)

    def _open(self):
        self.chats = [self.group, self.gm.private]
        super()._open()
        for command in "/begin", "/end", "/party":
            self.gm.says(command)

    def _example(self, command):
        """An example that is about an NPC of the fight is turned on the party."""
        example, npc = super()._example(command), super()._example("heal")[:2]
        return [self.words.name("who_all"), *example[2:]] if example[:2] == npc else example

    def step(self):
        changed = super().step()
        on_show = [card[0].state for card in live_cards(self.group)]
        if {"lobby", "board"} & set(on_show):
            self.gm.says("/end", self.group)
        if "party" not in on_show:
            self.gm.says("/party", self.group)
            return [*changed, buttons_on(self.group.card)]
        return changed
