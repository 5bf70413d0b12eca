"""One evening's play that shows every registered state, with full sheets, four players and a crowd of twelve.

Buttons are named by their verbs, so one script serves every language. A few states belong to one game alone.
"""

from core.rulesets import RULESETS
from tests.harness import until
from tests.random_table import buttons_on
from tgbot.i18n.language import Words
from tgbot.storage.models import Timer

NAMES = {"en": ("Gregory", "Annabel", "Boris", "Vera", "Daniel"), "ru": ("Григорий", "Анна", "Борис", "Вера", "Даниил")}

# What is typed, by game.
TYPED = {
    "vampire": {
        "npc": "thug",
        "full": "potence 3, celerity 2, auspex 3, presence 2, dominate 5, protean 4, resources 3, herd 2, allies 2, "
        "contacts 3, empathy 2, subterfuge 3, stealth 2, occult 2, drive 1, etiquette 2, shotgun, sword, stake",
        "doubt": "willpower +1",
        "raise": "strength 5",
        "hurt": "3 lethal",
        "roll": "perception+alertness",
        "unskilled": "int+medicine",
        "power": "command",
        "ordeal": "rotschreck",
        "paste": "Attributes\nStrength ●●\nDexterity ●●●\nStamina ●●\nWits ●●●\nAbilities\nBrawl ●●\nDodge ●",
    },
    "dark_heresy": {
        "npc": "cultist",
        "full": "psy rating 3, fire bolt, healer, chameleon, compel, dodge +10, awareness +10, inquiry, search, "
        "scrutiny, deceive, medicae, autogun, chainsword, swift attack, career guardsman",
        "doubt": "fate +1",
        "raise": "strength 50",
        "hurt": "8 impact",
        "roll": "awareness",
        "unskilled": "demolition",
        "power": "compel",
        "ordeal": "malignancy",
        "paste": "WS BS S T Ag Int Per WP Fel\n40 20 45 40 30 20 30 30 10\nWounds: 14\nSkills: Dodge, Awareness",
    },
}


class EveryState:
    """`watch(state, message)` is called as soon as the bot sends or edits a message. A result's state is None."""

    def __init__(self, stage, dice, game, language, watch):
        self.dice, self.game, self.watch = dice, game, watch
        self.words, self.typed = Words(language, game), TYPED[game]
        self.gm, *self.players = self.people = [stage.person(name, language) for name in NAMES[language]]
        self.anna, self.boris = self.players[:2]
        self.group = stage.group(*self.people)
        # The name of Anna's character.
        self.first = self.words.name(next(iter(RULESETS[game].form.ready_made))).partition(",")[0]
        self._seen = {}

    def play(self):
        self.arrive()
        self.make_characters()
        self.edit_a_sheet()
        self.import_a_sheet()
        self.create_step_by_step()
        self.gather()
        self.roll()
        self.keep_the_books()
        self.prepare_an_encounter()
        self.fill_a_lobby()
        self.plan()
        self.be_late()
        self.take_turns()
        self.fire_a_volley()
        self.finish()

    def says(self, person, text, chat=None, **details):
        person.says(text, chat, **details)
        self._look()

    def taps(self, person, verbs, chat=None):
        """Each is a verb, with its first fields after colons if they matter. With `?` it need not be there."""
        person.opens(chat or person.chat)
        for verb in verbs.split():
            if found := self._buttons(person, verb.rstrip("?")):
                self._press(person, *found[0])
            else:
                assert verb.endswith("?"), f"No button has the verb {verb}:\n\n{person.chat.tail()}"

    def taps_each(self, person, verb, then):
        """Every button with this verb. The verbs in `then` lead back to the card that has them."""
        for data, _ in self._buttons(person, verb):
            self.taps(person, f"{data.split(':', 3)[3]} {then}")

    def _buttons(self, person, verb):
        card = person.chat.card
        every = (each.callback_data for row in card.stored.keyboard for each in row if each.callback_data)
        return [(data, card) for data in every if f"{data.split(':', 3)[3]}:".startswith(f"{verb}:")]

    def _press(self, person, data, card):
        if url := person.presses(data, card).url:
            person.follows(url)
        self._look()

    def _look(self):
        for chat in self.group, *(person.private for person in self.people):
            for message in chat.messages:
                if message.from_bot and self._seen.get((chat.id, message.id)) != message.stored:
                    self._seen[chat.id, message.id] = message.stored
                    self.watch(next((each.state for each in buttons_on(message)), None), message)

    def arrive(self):
        gm = self.gm
        gm.adds_bot(self.group)
        self.says(gm, f"/party {self.game}")
        self.says(self.anna, "/join", self.group)
        self.says(gm, "/settings")
        self.taps(gm, "more confirm")
        self.says(gm, "/language")
        self.says(gm, "/help")
        self.taps_each(gm, "page", then="back?")
        self.says(gm, "/start", gm.private)

    def make_characters(self):
        for player, key in zip(self.players, RULESETS[self.game].form.ready_made, strict=False):
            self.says(player, f"/new {self.game}", player.private)
            self.taps(player, f"ready_made:{key}")
            self.says(player, self.typed["full"])
        self.says(self.gm, f"/new {self.game}", self.gm.private)
        self.taps(self.gm, "blank")
        self.says(self.gm, "Vitel")
        self.taps(self.gm, "more tick")

    def edit_a_sheet(self):
        anna = self.anna
        self.taps_each(anna, "section", then="page? field? back? back?")
        self.taps_each(anna, "rack", then="back")
        self.taps(anna, "rack:weapons named_list back rack:weapons own")
        self.says(anna, "Thumper 1d10+2 I, 30m" if self.game == "dark_heresy" else "Machete, melee, 2, lethal")
        self.taps(anna, "of_class? more rename back more notes back more own back more delete back")
        if self.game == "vampire":
            self.taps(anna, "section:talents specialties trait")
        self.says(anna, "/sheet")
        self.says(anna, self.typed["doubt"])
        self.says(anna, "/sheets")
        self.says(anna, "/forget")

    def import_a_sheet(self):
        self.says(self.boris, self.typed["paste"])
        self.taps(self.boris, "make_new")
        self.taps_each(self.boris, "show", then="")
        self.says(self.boris, "/cancel")

    def create_step_by_step(self):
        boris = self.boris
        self.says(boris, f"/new {self.game}")
        self.taps(boris, "step_by_step steps")
        self.taps_each(boris, "go_to", then="fill? steps")
        if self.game == "vampire":
            self.taps(boris, "go_to:freebies show:disciplines show:backgrounds steps")
        self.taps(boris, "discard confirm_discard")

    def gather(self):
        for player in self.players:
            self.says(player, "/join", self.group)
        self.says(self.gm, "/party", self.group)
        self.taps(self.anna, "more back")
        self.says(self.gm, "/party", self.group)
        self.taps(self.gm, "gm pick rule")
        self.says(self.gm, "/party")
        self.taps(self.gm, "gm approvals approve")
        self.says(self.anna, f"/set {self.typed['raise']}")
        self.says(self.gm, "/sheets", self.gm.private)
        self.taps(self.gm, f"open:{self._buttons(self.gm, 'open')[-1][0].rpartition(':')[2]}")
        offer = self.boris.says("Let me help", self.group)
        self.says(self.gm, "/gm", reply_to=offer)
        self.says(self.gm, "/gm")
        self.says(self.gm, "/gm", reply_to=offer)

    def roll(self):
        gm, anna, roll = self.gm, self.anna, self.typed["roll"]
        self.says(anna, f"/save lookout {roll}")
        self.says(anna, f"/roll {roll}")
        self.says(anna, f"/roll {self.typed['unskilled']}")
        self.says(anna, f"/odds {roll}")
        self.says(anna, "/save")
        self.says(anna, "/roll")
        self.taps(anna, "section section? trait enough?")
        self.says(gm, f"/ask all {roll}")
        self.taps(gm, "rest")
        self.says(gm, f"/secret all {roll}")
        if self.game == "dark_heresy":
            self.dice.always(test=95)
            self.says(gm, "/ask all fear 3")
            self.taps(gm, "rest")
            self.dice.fixed.clear()
        self.dice.always(check=99 if self.game == "dark_heresy" else 2)
        self.says(gm, f"/secret {self.first} {self.typed['ordeal']}")
        self.dice.fixed.clear()
        self.says(gm, "/undo")
        self.says(gm, f"/contest {self.first} {roll} vs {self.typed['npc']} {roll}")
        self.taps(anna, "dice")
        self.says(gm, f"/contest all {roll} vs {self.typed['npc']} {roll}")
        self.taps(gm, "rest")
        self.says(
            gm, f"/chase {self.first} vs {self.typed['npc']} x6 gap 3 # {'over the roofs of the third dock ' * 3}"
        )
        self.taps(anna, "dice")
        self.says(gm, f"/chase all, Vitel vs {self.typed['npc']} gap 3")
        self.taps(gm, "rest")
        self.says(gm, f"/task {self.words.example('task')}")
        self.taps(anna, "dice")
        self.says(anna, "/use")
        self.taps_each(anna, "discipline", then="back")
        self.says(anna, f"/use {self.typed['power']} the doorman")
        self.says(anna, "/use")
        self._aim_a_power(anna)

    def keep_the_books(self):
        gm, anna = self.gm, self.anna
        self.says(anna, "/blood" if self.game == "vampire" else "/fate")
        self.says(anna, f"/count {self.words.example('count')}", self.group)
        self.says(gm, "/count The harbour master's patience 3/12", self.group)
        self.says(gm, "/count Panic 0/6", gm.private)
        self.taps(gm, "back whose")
        self.says(gm, "/give", self.group)
        self.says(gm, "/xp")
        self.says(gm, f"/xp {self.words.example('xp')}")
        self.says(gm, f"/damage all {self.typed['hurt']}")
        self.says(anna, "/sheet", anna.private)
        self.taps(anna, "care? back? improve")
        self.taps_each(anna, "offers", then="back")
        if self.game == "dark_heresy":
            self.taps(anna, "offers:basic_skills pick")
        self.says(gm, "/clue", self.group)
        self.says(gm, "/clue The ledger of the third dock has two pages torn out.", self.group)
        self.says(gm, f"/note {self.words.example('note')}", self.group)
        self.says(
            gm, f"/note {self.words.example('note')} // {'He tore the pages out, and lies about it. ' * 9}", gm.private
        )
        self.taps(gm, "to_whom back correct line back rename back back notes")
        people = "".join(f"\n- {self.words.example('note').replace(':', f' {n}:', 1)}" for n in range(40))
        self.says(gm, f"/note People{people}\nPlaces\n- Pier 9\n# Plot" + "\n\nHe tore the pages out." * 20, gm.private)
        self.taps(gm, "cancel")
        self.says(gm, "/party", self.group)
        self.taps(gm, "gm open")
        self.says(gm, "/clue The harbour master tore them out.", gm.private)
        self.says(gm, "/time", self.group)
        self.taps(gm, "hours hour:23")
        self.says(gm, "/scene")
        self.taps(gm, "include back")
        self.says(gm, "/scene The third dock")
        self.says(gm, "/rest", self.group)
        self.taps(gm, "confirm")
        self.says(self.boris, "/recap", self.boris.private)
        self.taps(self.boris, "earlier? earlier?")
        self.says(gm, "/journal")
        self.says(gm, "/party")

    def prepare_an_encounter(self):
        gm = self.gm
        other = gm.stage.group(gm, self.players[-1])
        gm.adds_bot(other)
        gm.says(f"/party {self.game}")
        self.players[-1].says(f"/new {self.game} Stranger", self.players[-1].private)
        self.players[-1].says("/join Stranger", other)
        self.says(gm, "/encounters", gm.private)
        self.taps(gm, f"new_encounter:{self.game}")
        self.says(gm, "Docks")
        self.taps(gm, "npcs npc back? squad? back? rename back delete back catch back forecast")

    def fill_a_lobby(self):
        gm = self.gm
        self.says(gm, "/fight", self.group)
        self.taps(gm, "start back party npcs back")
        self.says(gm, f"/npc {self.typed['npc']} 12")
        self.taps(gm, "distances distance:5")
        self.says(gm, f"/distance {self.typed['npc']} 3, 7, 11 2m")
        self.says(gm, f"/distance {self.typed['npc']} 12 80m")
        self.taps(gm, "catch catch_side:enemies back encounters save_lobby")
        self.says(gm, "/status", self.group)
        self.taps(gm, "gm open")
        self.says(gm, "/npc Vitel")
        self.says(gm, "/cancel")
        self.says(gm, "/status", self.group)
        self.taps(gm, "back? group")
        self.taps(gm, "start")
        self._skip_until(lambda: self.first in self.group.card.text.splitlines()[0])

    def _skip_until(self, condition):
        for _ in range(20):
            if condition():
                return
            self.says(self.gm, "/next", self.group)

    def _declare(self, person):
        self.taps(person, "more targets target weapons" if person is self.anna else "target weapons")
        if self.game == "dark_heresy":
            self.taps(person, "arm:autogun more")
            self.taps_each(person, "option", then="back more")
            self.taps(person, "back option:mode set_option:mode:full_auto targets")

    def _aim_a_power(self, person):
        self.taps(person, "discipline:dominate?")
        if self.game == "dark_heresy":
            self.taps(person, "power:fire_bolt target option back targets")
        else:
            self.taps(person, "power:command target")

    def plan(self):
        boris = self.boris
        self.says(boris, "/plan", boris.private)
        self.taps(boris, "more back")
        self._declare(boris)
        self.says(self.anna, "/plan", self.anna.private)
        self.taps(self.anna, "powers")
        self._aim_a_power(self.anna)

    def be_late(self):
        gm, stage = self.gm, self.gm.stage
        self.says(gm, "/status", self.group)
        self.taps(gm, "gm nudge")
        self.says(gm, "/remind")
        self.taps(gm, "period")
        for _ in "player", "GM":
            # The evening may be on the system's clock. Setting the period has the bot look at its timers.
            Timer.update(due_at=0).execute()
            self.says(gm, "/remind 1h")
            stage.loop.run_until_complete(until(lambda: not Timer.select().where(Timer.due_at == 0).exists()))
            stage.wait()
            self._look()
        self.says(gm, "/remind off")

    def take_turns(self):
        gm, anna = self.gm, self.anna
        self.says(gm, "/status", self.group)
        self.taps(gm, "gm pick rule")
        self.says(gm, "/cancel")
        anna.opens(self.group)
        self._declare(anna)
        self.says(anna, "/cancel")
        self.taps(anna, "more powers")
        self._aim_a_power(anna)
        self.says(anna, "/cancel")
        self.taps(anna, "more follow:take_cover")
        self.says(anna, "/cancel")
        self.says(anna, "/other")
        self.taps(anna, "means?")
        self.says(anna, "/cancel")
        self.taps(anna, "target roll")

    def fire_a_volley(self):
        gm = self.gm
        self.taps(gm, "decide? " * 3, self.group)
        self._skip_until(lambda: self._buttons(gm, "all_attack"))
        self.taps(gm, "all_attack spread roll?")
        self.taps(gm, "decide? " * 24)

    def finish(self):
        gm = self.gm
        self.says(gm, "/end", self.group)
        for command in "/fight", f"/npc {self.typed['npc']} 900m":
            self.says(gm, command)
        self.taps(gm, "party start far_target")
        self.says(gm, "/end")
        self.says(gm, "/log")
