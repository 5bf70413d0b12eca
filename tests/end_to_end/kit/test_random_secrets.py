"""Random people use every feature while each secret bears a marker word. No marker reaches anyone who may not know."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, cycle
from random import Random

import pytest

from core.chronicle.rolls import Roll
from core.rulesets import RULESETS
from core.sheet.sheet import Effect, Lasts
from tests.driver import Chat, Person
from tests.histories import assert_party_cards_are_true, assert_records_replay
from tests.long_runs import mostly_long
from tests.random_table import NOISE, Curiosity, RandomParty, RandomTable, buttons_on
from tgbot.delivery.membership import TRUSTED_SECONDS
from tgbot.i18n.glossary import LANGUAGES
from tgbot.storage.models import Character, Seat

SHORT_RUNS = [(game, language, 11) for game, language in zip(RULESETS, cycle(LANGUAGES))]
LONG_RUNS = [pytest.param(game, language, 80, marks=pytest.mark.long) for game in RULESETS for language in LANGUAGES]
MARKER = re.compile(r"zq(?:roll|effect|note|part|vision|npc|diary|count)\d+x", re.IGNORECASE)
TRAIT = {"vampire": "wits", "dark_heresy": "perception"}
POWER = {"vampire": ("presence 1", "awe"), "dark_heresy": ("psy rating 3, healer", "healer")}
PRYING = (
    "/count",
    "/who",
    "/who Irina",
    "/who zq",
    "/journal",
    "/journal zq",
    "/recap",
    "/party",
    "/status",
    "/log",
    "/sheets",
    "/sheet zq",
    "/odds zq: 3",
    "/undo",
)


def markers_in(*texts):
    return {found.lower() for text in texts for found in MARKER.findall(text)}


def contents(message):
    """Its text, its buttons with their data and links, and its file."""
    file = message.document
    attached = [file.name, file.data.decode(errors="ignore")] if file else []
    return [message.html, str(message.stored.keyboard), *attached]


@dataclass
class Reader:
    """A chat, and people's toasts, that no secret may reach. `pries` is what they try after each step."""

    chat: Chat
    people: list[Person]
    pries: Callable[[], object] = lambda: None
    # What they have been sent before they lost the right to it.
    knew: frozenset[str] = frozenset()

    def markers(self):
        sent = (text for message in self.chat.messages if message.from_bot for text in contents(message))
        return markers_in(*sent, *(str(toast) for person in self.people for toast in person.toasts)) - self.knew


class Secretive:
    """Mixed into a random table, whose people then keep secrets and never type one where it would be told."""

    def plant(self):
        self.numbers = count()
        self.turns = count()
        self.released = set()
        gm, player = self.gm, self.people[1]
        self.npcs = [self.marker("npc") for _ in range(3)]
        for name in self.npcs:
            gm.says(f"/new {self.game} {name}", gm.private)
            gm.says(POWER[self.game][0])
            self._write_notes(gm)
            if name != self.npcs[0]:
                Character.update(is_template=True).where(Character.name == name).execute()
        self.hero = Seat.get(Seat.person == player.id).character.name
        player.says(f"/sheet {self.hero}", player.private)
        self._write_notes(player)
        self._write_a_case(gm, player)

    def _write_a_case(self, gm, player):
        """Everyone knows Irina, but neither the GM's parts of her note nor what one player knows of her."""
        gm.says("/party", gm.private)
        written = gm.says(f"/note Irina: the harpy // {self.marker('part')}")
        gm.taps(self.words("👁 Reveal"))
        gm.taps(self.words("📣 Everyone"))
        gm.taps(self.words("✏️ Correct"))
        gm.taps("the harpy")
        gm.says(f"the old harpy // {self.marker('part')}")
        gm.says(f"/note {self.marker('note')}: {self.marker('note')} knows Irina // {self.marker('part')}")
        gm.says(f"/tell {self.hero}: {self.marker('vision')} of Irina // {self.marker('part')}")
        gm.says(f"/tell {self.hero}:", reply_to=written)
        player.says("/party", player.private)
        player.says(f"/note Irina: {self.marker('vision')}")
        gm.says("/who Irina")
        assert "zqvision" in player.private.transcript()
        assert "zqpart" not in player.private.transcript()

    def _write_notes(self, person):
        person.taps(self.words("More…"))
        person.taps(self.words("📝 Notes"))
        person.says(self.marker("diary"))

    def marker(self, kind):
        return f"zq{kind}{next(self.numbers)}x"

    def keep_a_secret(self):
        gm, player, trait, npc = self.gm, self.people[1], TRAIT[self.game], self.random.choice(self.npcs)
        secrets = [
            (gm, f"/secret {self.hero} {trait} # {self.marker('roll')}"),
            (gm, f"/roll {self.hero}: {trait} # {self.marker('roll')}"),
            (gm, f"/secret {npc} {trait} # {self.marker('roll')}"),
            (player, f"/secret {trait} # {self.marker('roll')}"),
            (gm, f"/clue {self.marker('note')}"),
            (gm, f"/count {self.marker('count')} 1/6"),
            (gm, f"/contest {self.hero} {trait} vs {npc} {trait}"),
            (gm, f"/chase {self.hero} vs {npc}"),
            (gm, f"/task 3 {trait} vs {npc} {trait}"),
            (gm, f"/use {npc}: {POWER[self.game][1]} {self.hero}"),
            (gm, f"/damage {npc}, {self.hero} 1"),
            (gm, f"/npc {npc} 1 Lurker"),
        ]
        person, text = secrets[next(self.turns) % len(secrets)]
        # So that the command goes to this table, whatever else is open in that chat.
        person.says("/party", person.private)
        person.says(text, person.private)

    def _word(self, chat):
        word = super()._word(chat)
        return NOISE[0] if MARKER.search(word) else word

    def _type(self, card):
        if not markers_in(card.text):
            super()._type(card)

    def _tap(self, seen):
        """Reveal gives away a note, an effect or a counter on purpose, as does a button that is an NPC's own name."""
        given_by = {"reveal": ("zqeffect", "zqcount"), "to": ("zqnote", "zqpart", "zqvision"), "keep_name": ("zqnpc",)}
        kinds = given_by.get(seen.kind[1], ())
        self.released |= {each for each in markers_in(seen.message.text) if each.startswith(kinds)}
        super()._tap(seen)


class SecretFight(Secretive, RandomTable): ...


class SecretParty(Secretive, RandomParty): ...


@pytest.fixture
def marked_effects(monkeypatch):
    """A roll with a marker leaves an effect with one, as a failed Fear test leaves its own."""
    play = Roll.play

    def play_and_afflict(step, scene):
        play(step, scene)
        who = scene.fight.named(step.who)
        if MARKER.fullmatch(step.comment) and len(who.effects) < 3:
            scene.afflict(who, Effect(step.comment.replace("roll", "effect"), modifier=-1, lasts=Lasts.SCENE))

    monkeypatch.setattr(Roll, "play", play_and_afflict)


def outsider(table, person):
    """Someone with no seat, who sends commands in private and follows the group's links."""

    def pries():
        links = [each.url for message in table.group.messages for row in message.stored.keyboard for each in row]
        if any(links) and table.random.random() < 0.3:
            person.follows(table.random.choice([each for each in links if each]))
        else:
            person.says(table.random.choice(PRYING), person.private)

    return Reader(person.private, [person], pries)


def catching_up(table, person):
    """A player, who reads a page or two of their recap."""

    def pries():
        person.says("/recap", person.private)
        if (last := person.private.last).button(table.words("‹ Earlier")):
            person.taps(table.words("‹ Earlier"), message=last)

    return Reader(person.private, [person], pries)


def the_group(table):
    """Its members also ask for all that the group may read."""
    member = table.people[2]

    def pries():
        command = table.random.choice([*PRYING[:-1], f"/roll {TRAIT[table.game]}", "/sheet"])
        table.random.choice(table.people).says(command, table.group)
        if command == "/journal" and (last := table.group.last).button(table.words("Export")):
            member.taps(table.words("Export"), message=last)

    return Reader(table.group, [member], pries)


@pytest.mark.parametrize(("game", "language", "steps"), [*mostly_long(SHORT_RUNS), *LONG_RUNS])
@pytest.mark.parametrize("kind", mostly_long([SecretFight, SecretParty]))
def test_no_secret_reaches_the_group_or_a_stranger(stage, dice, marked_effects, kind, game, language, steps):
    table = kind(stage, game, language, Random(f"{game} {language} {steps}"), Curiosity())
    table.gm.says("/party", table.group)
    if kind is SecretFight:
        table.gm.says("/begin")
    table.plant()
    another_player = table.people[2]
    readers = [
        the_group(table),
        catching_up(table, another_player),
        outsider(table, stage.person("Sam", language)),
    ]
    gm, known_to_the_gm = Reader(table.gm.private, [table.gm]), set()
    for _ in range(steps):
        for act in table.keep_a_secret, table.step, table.step, *(each.pries for each in readers):
            act()
            for reader in readers:
                assert reader.markers() <= table.released, reader.chat.tail()
            known_to_the_gm |= gm.markers()
        assert_party_cards_are_true()
    kinds = {re.sub(r"\d", "", each) for each in known_to_the_gm}
    assert kinds >= {"zqrollx", "zqeffectx", "zqnpcx", "zqdiaryx", "zqcountx", "zqnotex", "zqpartx", "zqvisionx"}
    assert_records_replay(dice)
    assert str(table.words("🗂 Notes")) + "\n•" in another_player.private.text, "The recaps were not empty."


def departed(table, person, clock):
    """They leave unannounced. Five minutes later they begin to pry, and to tap the cards that they were left with."""
    table.group.stored.hides_members = True
    person.leaves(table.group)
    table.group.stored.hides_members = False
    table.people = [each for each in table.people if each is not person]
    table.chats = [each for each in table.chats if each is not person.private]
    table.old = [seen for seen in table.old if seen.message.chat is not person.private]
    clock.skip(TRUSTED_SECONDS)
    as_a_stranger = outsider(table, person)

    def pries():
        buttons = [seen for message in person.private.messages for seen in buttons_on(message)]
        if buttons and table.random.random() < 0.4:
            seen = table.random.choice(buttons)
            person.presses(seen.data, seen.message)
        else:
            as_a_stranger.pries()

    return Reader(person.private, [person], pries, frozenset(as_a_stranger.markers()))


@pytest.mark.parametrize(("game", "language", "steps"), [*mostly_long(reversed(SHORT_RUNS)), *LONG_RUNS])
@pytest.mark.parametrize("kind", mostly_long([SecretParty, SecretFight]))
def test_no_secret_reaches_those_who_left_unannounced(stage, clock, marked_effects, kind, game, language, steps):
    table = kind(stage, game, language, Random(f"left {game} {language} {steps}"), Curiosity())
    co_gm, player = stage.person("Cora", language), table.people[2]
    co_gm.says("/start")
    table.gm.says("/gm", reply_to=co_gm.says("/party", table.group))
    if kind is SecretFight:
        table.gm.says("/begin")
    table.plant()
    for _ in range(5):
        table.keep_a_secret()
    co_gm.says("/party", co_gm.private)
    for person in co_gm, player:
        person.says("/journal", person.private)
    readers = [departed(table, person, clock) for person in (co_gm, player)]
    assert readers[0].knew, "A GM who is in the group does read the secrets."
    for _ in range(steps):
        for act in table.keep_a_secret, table.step, *(each.pries for each in readers):
            act()
            for reader in readers:
                assert reader.markers() == set(), reader.chat.tail()
