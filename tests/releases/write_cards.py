"""`python -m tests.releases.write_cards VERSION` stores a live card of every screen, and what its buttons do.

It is run on that release's commit. Later releases use only `Replay`, to tap the same buttons in the same way.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from collections import defaultdict
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from tests.driver import Chat, Message, Person, Stage
from tests.harness import Bot
from tgbot.playground.standin import StandIn, chats, keyboards, markup, users
from tgbot.storage import models

# A scene is a list of moves. The GM makes those with "gm " in front, and the player the rest: ":verb" and
# "[label]" tap, "@group" and "@private" change chats, ">" follows the last tap's link,
# "?" writes anonymously, and the rest is typed.
COTERIE = ["gm /fight vampire", ":ready_made:shooter", "gm /npc thug"]
CELL = ["gm /fight dh", ":ready_made:guardsman", "gm /npc cultist"]
BRAWL, RAID = [*COTERIE, "gm /begin"], [*CELL, "gm /begin"]
MOB = [*COTERIE[:2], "gm /npc thug 4", "gm :ready_made", "gm :group", "gm /begin", "/next", "gm :all_attack"]
KINDRED = ["@private", "/new vampire Анна <Тень>", "dexterity 3, firearms 2, pistol"]
ACOLYTE = ["@private", "/new dh Vex", "wounds 12, lasgun, frag"]
HURT = ["gm /gm", *KINDRED, "blood 1", "@group", "/join", "gm /damage анна 2", "@private", "/sheet"]
SCREEN = ["gm :gm", "gm :open", "gm >"]
STAT_BLOCK = "Brute\nWS BS S T Ag Int Per WP Fel\n40 20 45 40 30 20 30 30 10\nWounds: 14"
FULL_AUTO = ["[Cultist 1]", "[Standard]", "[Full auto]", ":roll", "gm :next_round", ":again"]

# Name: the place, the language, the scene, and something to type if the place takes text.
SCENES = {
    "lobby": ("lobby", "ru", [*KINDRED, "@group", "gm /fight vampire", "gm /npc thug 2"]),
    "lobby_of_acolytes": ("lobby", "en", CELL),
    "lobby_with_a_house_rule": ("lobby", "en", ["gm /fight vampire", ":ready_made:brawler"]),
    "board": ("board", "ru", [*RAID, "/attack cultist", "gm :next_round"]),
    "board_with_a_question": ("board", "en", [*RAID, "/next", "gm /attack brann"]),
    "board_with_an_interjection": ("board", "en", [*RAID, ":more", "[Tactics]", "[Delay]"]),
    "board_after_full_auto_again": ("board", "en", [*RAID, *FULL_AUTO]),
    "private_board": ("board", "ru", [*BRAWL, "/next", *SCREEN]),
    "private_rulings": ("rulings", "en", [*RAID, *SCREEN, "gm :gm", "gm :pick:2"]),
    "recap": ("recap", "ru", [*BRAWL, "gm /end"]),
    "declaring": ("declaring", "ru", [*BRAWL, ":target", ":modifier:1"]),
    "declaring_a_burst": ("declaring", "en", [*RAID, ":target", "[Standard]", "[Semi-auto]", ":modifier:-1"]),
    "adjusting_weapon": ("adjusting", "ru", [*BRAWL, ":target", ":modifier:1", ":weapons"]),
    "adjusting_an_option": ("adjusting", "en", [*RAID, ":target", ":modifier:1", "[Normal range]"]),
    "adjusting_rare_options": ("adjusting", "ru", [*RAID, ":target", ":modifier:-1", ":more"]),
    "adjusting_targets": (
        "adjusting",
        "en",
        [*CELL, "gm /npc cultist", "gm /begin", ":target", ":weapons", "[Frag]", ":targets"],
    ),
    "moves": ("moves", "ru", [*BRAWL, ":more"]),
    "moves_submenu": ("moves", "en", [*RAID, ":more", "[Move]"]),
    "moves_targets": ("moves", "ru", [*BRAWL, ":more", ":targets"]),
    "moves_confirmation": (
        "moves",
        "en",
        [*KINDRED, "blood 1", "@group", "gm /fight", ":join", *BRAWL[2:], ":more", "[Raise]", "[Strength]"],
    ),
    "volley_targets": ("volley", "ru", MOB),
    "volley": ("volley", "en", [*MOB, "gm :spread", "gm :modifier:1"]),
    "gm_menu": ("gm_menu", "ru", [*BRAWL, "gm :gm"]),
    "rulings": ("rulings", "ru", [*BRAWL, "gm :gm", "gm :pick:2"]),
    "rulings_submenu": ("rulings", "en", [*BRAWL, "gm :gm", "gm :pick:1", "gm [Damage]", "gm :ruling"]),
    "npcs": ("npcs", "ru", [*ACOLYTE, "@group", "gm /fight dh", ":join", ":leave", "gm :npcs"]),
    "catching_side": ("catching", "ru", [*COTERIE, "gm :catch"]),
    "catching_whom": ("catching", "en", [*COTERIE, "gm /npc cop 2", "gm :catch", "gm :side:1", "gm :tick:2"]),
    "sheets": ("sheets", "ru", [*KINDRED, "/new dh Vex", "/sheets"]),
    "sheets_second_page": ("sheets", "en", ["@private", *["/new vampire Extra"] * 21, "/sheets", ":list:1"]),
    "sheets_of_a_player": ("sheets", "en", [*COTERIE[:2], "gm @private", "gm /sheets", "gm :open"]),
    "creating_game": ("creating", "en", ["@private", "/new Vex"]),
    "creating_from": ("creating", "ru", ["@private", "/new dh"]),
    "naming": ("naming", "ru", ["@private", "/new vampire", ":blank"], "Мария"),
    "summary": ("summary", "ru", KINDRED, "сила 4"),
    "summary_expected": ("summary", "en", ["gm /fight dh", ":join", ">", ":ready_made"], "agility 45"),
    "summary_in_a_fight": ("summary", "en", [*BRAWL, "@private", "/sheet"], "dexterity 5"),
    "section": ("section", "en", [*ACOLYTE, ":section"], "agility 40"),
    "value": ("value", "en", [*ACOLYTE, ":section", "[Agility]"], "47"),
    "rack": ("rack", "ru", [*KINDRED, ":rack", ":own", "Мачете, холодное, 2, летальные", ":rack"], "нож"),
    "more": ("more", "en", [*ACOLYTE, ":more"], "toughness 41"),
    "renaming": ("renaming", "ru", [*KINDRED, ":more", ":rename"], "Анна Светлая"),
    "care": ("care", "ru", [*HURT, ":care"]),
    "care_confirmation": ("care", "en", [*HURT, ":care", "[Heal]"]),
    "notes": ("notes", "ru", [*KINDRED, ":more", ":notes"], "Должна князю."),
    "own_trait": ("own_trait", "en", [*ACOLYTE, ":more", ":own"], "Trade +10"),
    "own_item": ("own_item", "en", [*KINDRED, ":rack", ":own"], "Machete, melee, 2, lethal"),
    "deleting": ("deleting", "ru", [*ACOLYTE, ":more", ":delete"]),
    "importing_invitation": ("importing", "ru", ["@private", "/import"], STAT_BLOCK),
    "importing_preview": ("importing", "en", ["@private", STAT_BLOCK], "Skills: Dodge"),
    "forgetting": ("forgetting", "en", [*KINDRED, "/forget"]),
    "greeting": ("greeting", "en", ["gm /start"]),
    "greeting_in_private": ("greeting", "ru", ["@private", "/start"]),
    "languages": ("languages", "ru", ["gm /language"]),
    "help": ("help", "ru", ["/help"]),
    "help_for_the_gm": ("help", "en", ["gm /help", "gm :gm"]),
    "help_link": ("help", "en", ["/sheets"]),
    "choice_of_target": ("choice", "en", [*COTERIE[:2], "gm /npc thug 2", "gm /begin", "/attack thug"]),
    "choice_for_an_anonymous_gm": ("choice", "en", ["gm ?/fight dh"]),
    "choice_of_character": (
        "choice",
        "ru",
        [*KINDRED, "/new vampire Мария", "@group", "gm /fight", ":join", ":switch"],
    ),
    "settings": ("settings", "ru", ["gm /settings"]),
    "settings_house_rules": ("settings", "en", ["gm /settings", "gm :game:dark_heresy", "gm :more"]),
    "resting": ("resting", "ru", [*HURT, "gm /rest week"]),
}
POSITIONAL = {"move", "ruling", "answer", "interject", "weapon", "side", "care", "house_rule", "choose"}
POSITIONAL_IN = {"set": ("declaring", "adjusting"), "confirm": ("moves", "care")}
# A draft is not stored as an effect, so it is seen through the button that carries it out.
FINISHED_BY = {
    "declaring": "roll",
    "adjusting": "roll",
    "volley": "roll",
    "catching": "confirm",
    "importing": "confirm",
}


def stored():
    """All that a tap may change for good, by row."""

    def rows(model, *fields):
        columns = (getattr(model, field) for field in ("id", *fields))
        return {str(key): dict(zip(fields, row, strict=True)) for key, *row in model.select(*columns).tuples()}

    return {
        "taps": rows(models.Tap, "undone"),
        "fights": rows(models.FightRow, "ruleset", "ended", "depth"),
        "characters": rows(models.Character, "owner", "name", "sheet", "is_template", "fight"),
        "tables": rows(models.Table, "language", "ruleset", "house_rules", "open_npcs"),
        "people": rows(models.Person, "language"),
    }


def difference(old, new):
    """What is new or changed, with None for what is gone."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: difference(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def buttons(message):
    return [button for row in message.stored.keyboard for button in row if button.callback_data]


class Replay:
    """Returns to the database as it is now, and to a card's chats as they were written, before each tap."""

    def __init__(self, stage, dice, database):
        self.stage, self.dice, self.database = stage, dice, database
        self.frozen = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(database)) as live:
            live.backup(self.frozen)
        self.before = stored()

    def restore(self, card):
        with closing(sqlite3.connect(self.database)) as live:
            live.execute("PRAGMA synchronous = off")
            self.frozen.backup(live)
        self.dice.__init__()
        world = self.stage.world
        world.users |= {each["id"]: users.User(**each) for each in card["people"]}
        for each in card["chats"]:
            members = [world.users[member] for member in each["members"]]
            chat = chats.Chat(each["id"], each["type"], "The table", members[0], set(members), bot_status="member")
            chat._last_message_id = each["last_message"]
            world.chats[chat.id] = chat
            for old in each["messages"]:
                keyboard = tuple(tuple(keyboards.Button(**button) for button in row) for row in old["keyboard"])
                text = markup.parse_html(old["text"], world.users)
                chat.revise(chats.Message(chat, users.BOT, world.clock.now(), text, old["id"], keyboard))
        self.people = {each["id"]: Person(self.stage, world.users[each["id"]]) for each in card["people"]}
        self.chat = Chat(self.stage, world.chats[card["chat"]], [])
        self.message = Message(self.chat, self.chat.stored.messages[card["message"]])

    def effect(self):
        """All that was stored since `restore`."""
        changed = difference(self.before, stored())
        taps = changed.pop("taps", {})
        new = models.Tap.select().where(models.Tap.id.in_([key for key in taps if key not in self.before["taps"]]))
        steps = [step for tap in new.order_by(models.Tap.id) for step in tap.steps]
        changed |= {
            "steps": [{key: value for key, value in step.items() if key != "dice"} for step in steps],
            "undone": [key for key in taps if key in self.before["taps"]],
        }
        # These rows are made whenever they are first needed, which changes no setting.
        for kind in "tables", "people":
            changed[kind] = {key: row for key, row in changed.get(kind, {}).items() if key in self.before[kind]}
        return {kind: rows for kind, rows in changed.items() if rows}

    def live_card(self):
        """The lowest message in the chat whose buttons the bot still stands behind."""
        cards = models.Message.select(models.Message.telegram_id).join(models.Card)
        live = set(cards.where(models.Message.chat_id == self.chat.id).scalars())
        return next((each for each in reversed(self.chat.messages) if each.id in live and buttons(each)), None)

    def use(self, action):
        """Tap or type, and return the toast's text and whether anything else was shown."""
        person, writes = self.people[action["by"]], self.chat.writes
        if "typed" in action:
            person.says(action["typed"], self.chat)
            return "", self.chat.writes > writes
        toast = person.presses(action["data"], self.message)
        return toast.text, bool(toast.url) or self.chat.writes > writes

    def finish(self, by, verb):
        """The effect of carrying the draft out, from this screen or the one behind it."""
        for wanted in verb, "back", verb:
            card = self.live_card()
            found = [each for each in buttons(card) if wanted in each.callback_data.split(":")] if card else []
            if found:
                self.people[by].presses(found[0].callback_data, card)
                if wanted == verb:
                    break
        return self.effect()


@contextmanager
def running_bot(database):
    with asyncio.Runner() as runner:
        loop, standin = runner.get_loop(), StandIn()
        loop.run_until_complete(standin.start())
        bot = Bot(loop, standin, f"sqlite:///{database}")
        bot.start()
        try:
            yield Stage(loop, standin, bot.settle), bot.dice
        finally:
            bot.stop()
            loop.run_until_complete(standin.stop())


def make_move(person, move, group):
    if move.startswith(":"):
        card = person.chat.card
        fitting = [each.callback_data for each in buttons(card) if f"{move}:" in f"{each.callback_data}:"]
        assert fitting, f"No {move}:\n{person.chat.tail()}"
        person.presses(fitting[0], card)
    elif move.startswith("["):
        person.taps(move[1:-1], message=person.chat.card)
    elif move.startswith("@"):
        person.opens(group if move == "@group" else person.private)
    elif move.startswith("?"):
        person.says(move[1:], anonymously=True)
    elif move == ">":
        person.follows(person.toasts[-1].url)
    else:
        person.says(move)


def describe(chat):
    kept = set(models.Message.select(models.Message.telegram_id).where(models.Message.chat_id == chat.id).scalars())
    messages = [
        {
            "id": each.id,
            "text": each.html,
            "keyboard": [
                [{key: value for key, value in asdict(button).items() if value is not None} for button in row]
                for row in each.stored.keyboard
            ],
        }
        for each in chat.messages
        if each.id in kept
    ]
    return {
        "id": chat.id,
        "type": chat.stored.type,
        "members": [person.id for person in chat.members],
        "last_message": chat.stored._last_message_id,
        "messages": messages,
    }


def play(stage, dice, name, place, language, scene):
    """Each card has people and a group of its own, since a chat holds one fight and one sheet editor."""
    gm, player = stage.person("Greg", language), stage.person("Аня" if language == "ru" else "Ann", language)
    group = stage.group(gm, player)
    group.stored.bot_status = "member"
    # Every blow lands and leaves its victim standing.
    dice.__init__()
    dice.always(attack=9, damage=1, reaction=90)
    for move in scene:
        if move == "gm /begin":
            fight = json.loads(models.FightRow.select().order_by(models.FightRow.id.desc()).get().state)
            dice.order(*(who["name"] for who in fight["combatants"]))
        person = gm if move.startswith("gm ") else player
        make_move(person, move.removeprefix("gm "), group)
    chat, message = person.chat, person.chat.card
    here = (models.Message.chat_id == chat.id) & (models.Message.telegram_id == message.id)
    row = models.Card.select().join(models.Message).where(here).get()
    assert row.place == place, f"{name} is in {row.place}:\n{chat.tail()}"
    # A fight's card is tried by the player first, so that the GM is recorded only where it takes a GM.
    in_turn = (player, gm) if row.fight_id or person is player else (gm, player)
    return {
        "name": name,
        "place": place,
        "draft": row.draft,
        "users": [each.id for each in in_turn if each in chat.members and row.owner_id in (None, each.id)],
        "people": [{"id": each.id, "first_name": each.name, "language_code": language} for each in (gm, player)],
        "chats": [describe(each) for each in (group, gm.private, player.private)],
        "chat": chat.id,
        "message": message.id,
    }


def sample(place, message):
    """The last button of each verb, and the first too where a shifted list would show."""
    alike = defaultdict(list)
    for button in buttons(message):
        verb, *args = button.callback_data.split(":")[3:]
        positional = verb in POSITIONAL or place in POSITIONAL_IN.get(verb, ())
        positional |= verb == "drop" and args[0].isdecimal()
        # The summary's Recover only opens the list.
        positional &= bool(args)
        alike[verb, positional].append({"label": button.text, "data": button.callback_data, "positional": positional})
    for (verb, positional), every in alike.items():
        both_ends = len(every) > 1 and (positional or verb in ("language", "game"))
        yield from (every[0], every[-1]) if both_ends else every[-1:]


def record(replay, card, action):
    """What it does for the first of the card's users to whom it responds."""
    for by in card["users"]:
        replay.restore(card)
        toast, shown = replay.use(action | {"by": by})
        if (effect := replay.effect()) or shown or not toast:
            break
    action |= {"by": by, "effect": effect, "toast": toast, "shown": shown, "leaves_a_card": bool(replay.live_card())}
    aims = {"target", "all_attack"} & set(action.get("data", "").split(":"))
    verb = "roll" if aims else FINISHED_BY.get(card["place"])
    if verb and not effect and (finished := replay.finish(by, verb)):
        action["then"] = {"verb": verb, "effect": finished}
        if action.get("positional"):
            replay.restore(card)
            action["then"]["untouched"] = replay.finish(by, verb)
    return action


def write(folder, database):
    with running_bot(database) as (stage, dice):
        cards = [play(stage, dice, name, *scene[:3]) for name, scene in SCENES.items()]
        # They would only take room, and could be mistaken for a later stand-in's updates.
        models.SeenUpdate.delete().execute()
        replay = Replay(stage, dice, database)
        (folder / "cards.sql").write_text("\n".join(replay.frozen.iterdump()) + "\n", encoding="utf-8")
        for card in cards:
            replay.restore(card)
            typed = [{"typed": text} for text in SCENES[card["name"]][3:]]
            card["actions"] = [record(replay, card, each) for each in [*sample(card["place"], replay.message), *typed]]
    lines = ",\n".join(json.dumps(card, ensure_ascii=False) for card in cards)
    (folder / "cards.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(__file__).with_name(sys.argv[1]), Path(scratch) / "bot.sqlite3")
