"""The GM's menu and rulings, and the GM's seat."""

import re
from collections.abc import Callable

from core.fight.contract import AnyRuleset, Move, Step
from core.fight.rulings import MAX_AMOUNT, Damage, Mend, rulings
from core.fight.state import AnyCombatant, AnyFight
from core.refusal import Refusal, require
from tgbot.delivery import errands
from tgbot.formats.unreadable import Unreadable
from tgbot.handlers import arguments, publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.rounds import publish
from tgbot.handlers.visit import Visit, is_person, meet
from tgbot.storage.models import Fight
from tgbot.usecases import fights, tables
from tgbot.usecases.denials import Denied
from tgbot.usecases.downtime import Downtime
from tgbot.usecases.fights import Game
from tgbot.views import menus, story
from tgbot.views.audience import Audience
from tgbot.views.screens import Verb
from tgbot.words.matching import exactly

_WHO_AND_AMOUNT = re.compile(r"(?P<who>.+) (?P<amount>\d+)(?: (?P<rest>\D+))?")


def menu(visit: Visit) -> Place:
    tables.require_gm(visit.game.table, visit.person)
    return visit.show(menus.gm_menu(visit.audience, visit.game.fight), Place.GM_MENU)


def _rulings(visit: Visit, who: AnyCombatant) -> list[Move]:
    tables.require_gm(visit.game.table, visit.person)
    every = rulings(visit.game.rules, visit.game.fight, who)
    return [move for move in every if visit.audience.sees(who) or not move.telling]


def _submenu(visit: Visit, who: AnyCombatant, index: int, depth: int) -> Place:
    screen = menus.submenu(visit.audience, visit.game.fight, who, _rulings(visit, who), Verb.RULING, index, depth)
    return visit.show(screen, Place.RULINGS, who=who.id)


def pick(visit: Visit) -> Place:
    return _submenu(visit, visit.game.fight[visit.number()], 0, 0)


def follow(visit: Visit) -> Place | None:
    who = visit.game.fight[visit.card.draft["who"]]
    move, depth = visit.item(_rulings(visit, who)), visit.number(1)
    if depth in range(len(move.path)):
        return _submenu(visit, who, visit.number(0), depth)
    visit.game.rule(visit.person, move.step)
    publish(visit)
    return None


def private_screen(visit: Visit) -> None:
    """The link opens the private chat, and starts the bot there if need be."""
    tables.require_gm(visit.game.table, visit.person)
    visit.toast_url = visit.start_link(f"gm_{visit.game.row.id}")


def open_screen(visit: Visit, fight_id: int) -> None:
    row = Fight.get_or_none(Fight.id == fight_id, ~Fight.ended)
    if row is None or not tables.is_gm(row.table, visit.person):
        raise Refusal(Denied.NO_FIGHT)
    publishing.open_gm_screen(Game(row, visit.dice), visit.person)


def _rule_on_someone(visit: Visit, step_for: Callable[[AnyRuleset, str, int, str], Step]) -> None:
    """/damage and /heal, in the fight if there is one, and otherwise on the table's sheets."""
    tables.require_gm(visit.table, visit.person)

    def read(rules: AnyRuleset, fight: AnyFight) -> Step:
        known = arguments.callings(rules, fight.combatants)
        found = _WHO_AND_AMOUNT.fullmatch(visit.args)
        # In "/damage Thug 2", the 2 is the thug's number.
        if found is None or exactly(f"{found['who']} {found['amount']}", known):
            raise Refusal(Unreadable.WHO_AND_AMOUNT, command=visit.command)
        amount = arguments.amount(found["amount"], 1, MAX_AMOUNT)
        return step_for(rules, arguments.pick(found["who"], known, str), amount, found["rest"] or "")

    if fights.running(visit.table, visit.dice):
        visit.game.rule(visit.person, read(visit.game.rules, visit.game.fight))
        return publish(visit)
    downtime = Downtime(visit.table.ruleset, tables.players(visit.table), visit.dice)
    happened = downtime.take([read(downtime.rules, downtime.fight)])
    downtime.save()
    return visit.say(*story.tap(Audience(visit.words.about(downtime.rules.id), sees_npcs=False), happened))


def damage(visit: Visit) -> None:
    def step_for(rules: AnyRuleset, who: str, amount: int, kind: str) -> Step:
        _ = visit.words.about(rules.id)
        return Damage(who, amount, arguments.pick_key(_, kind, rules.damage_types) if kind else rules.damage_types[0])

    _rule_on_someone(visit, step_for)


def heal(visit: Visit) -> None:
    _rule_on_someone(visit, lambda rules, who, amount, rest: Mend(who, amount))


def seat(visit: Visit) -> None:
    """/gm: as a reply it adds or removes a co-GM; alone it seats a chat administrator."""
    require(not visit.private, Denied.GROUP_ONLY)
    _, table, person = visit.words, visit.table, visit.person
    replied = visit.message.reply_to_message if visit.message else None
    # In a forum, a message that answers nothing is a reply to the topic's first.
    if replied and replied.from_user and is_person(replied.from_user) and not replied.forum_topic_created:
        other = meet(replied.from_user)
        seated = tables.toggle_co_gm(table, person, other)
        visit.say(
            _("{name} is a GM now.", name=other.name) if seated else _("{name} is no longer a GM.", name=other.name)
        )
        return
    if tables.gms(table) and not tables.is_gm(table, person):
        require(visit.ask_telegram(errands.is_administrator(visit.chat_id, person.id)), Denied.NOT_AN_ADMINISTRATOR)
    tables.make_gm(table, person)
    visit.say(
        _("GM: {name}", name=", ".join(gm.name for gm in tables.gms(table))),
        _("Reply to someone's message with /gm to add or remove a co-GM."),
    )
