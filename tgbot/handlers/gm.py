"""The GM's menu and rulings, and the GM's seat."""

import re
from collections.abc import Callable

from core.fight.contract import AnyRuleset, Move, Step
from core.fight.rulings import MAX_AMOUNT, Afflict, Damage, Mend, Relieve, rulings
from core.fight.state import AnyCombatant, AnyFight
from core.fight.value import MAX_MODIFIER
from core.refusal import Refusal, require
from tgbot.cards import story
from tgbot.delivery import jobs
from tgbot.games.audience import Audience
from tgbot.handlers import arguments, publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.fight_card import publish, show_home
from tgbot.handlers.visit import Visit, meet
from tgbot.i18n.markup import mention
from tgbot.i18n.matching import exactly, matches, vocabulary
from tgbot.kit.screens import Screen, Verb
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters, tables
from tgbot.services.denials import Denied
from tgbot.services.downtime import Party
from tgbot.storage import outbox
from tgbot.views import menus, sheets

_EFFECT = re.compile(r"(?P<words>.+?)(?: (?P<rounds>[0-9]+))?(?: (?P<modifier>[+−-][0-9]+))?")
_LONGEST_EFFECT = 200
_WHO_AND_AMOUNT = re.compile(r"(?P<who>.+) (?P<amount>\d+)(?: (?P<rest>\D+))?")


def menu(visit: Visit) -> Place:
    tables.require_gm(visit.game.table, visit.person)
    return visit.show(menus.gm_menu(visit.audience, visit.game.fight, in_private=visit.private), Place.GM_MENU)


def _rulings(visit: Visit, who: AnyCombatant) -> list[Move]:
    tables.require_gm(visit.game.table, visit.person)
    every = rulings(visit.game.rules, visit.game.fight, who)
    return [move for move in every if visit.audience.sees(who) or not move.telling]


def _submenu(visit: Visit, who: AnyCombatant, index: int, depth: int) -> Place:
    screen = menus.submenu(visit.audience, visit.game.fight, who, _rulings(visit, who), Verb.RULING, index, depth)
    if visit.private and depth == 0:
        screen = Screen(
            [*sheets.summary(visit.audience.words, who.name, who.sheet), *who.sheet.notes.splitlines()], screen.rows
        )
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


def nudge(visit: Visit) -> Place:
    """A new message, since only that makes a phone ring."""
    game = visit.game
    tables.require_gm(game.table, visit.person)
    player, who = game.awaited_person(), game.fight.waited_for
    if player and who:
        _ = publishing.table_audience(game).words
        text = _("🔔 {player}, the table is waiting for {name}.", player=mention(player.name, player.id), name=who.name)
        card = publishing.card_in(game, game.table.chat_id)
        outbox.say(game.table.chat_id, game.table.thread_id, str(text), card.message.telegram_id if card else None)
    return show_home(visit)


def effect(visit: Visit) -> None:
    """/effect WHO NAME [ROUNDS] [±N]. For 0 rounds, it ends the effect."""
    game = visit.game
    tables.require_gm(game.table, visit.person)
    found = _EFFECT.fullmatch(visit.args[:_LONGEST_EFFECT])
    words = found["words"].split() if found else []
    if not found or len(words) < 2:
        raise Refusal(Unreadable.EFFECT)
    known = arguments.combatant_names(game.rules, game.fight.combatants)
    cut = next((at for at in range(len(words) - 1, 0, -1) if matches(" ".join(words[:at]), known)), 1)
    who, named = game.fight.named(arguments.pick(" ".join(words[:cut]), known, str)), " ".join(words[cut:])
    require(not named.isdecimal(), Unreadable.EFFECT)
    familiar = matches(named, vocabulary(game.rules.id, (*game.rules.conditions, *(each.name for each in who.effects))))
    name = familiar[0] if len(familiar) == 1 else characters.clean_name(named)
    rounds = arguments.amount(found["rounds"], 0, MAX_AMOUNT) if found["rounds"] else None
    modifier = arguments.amount((found["modifier"] or "0").replace("−", "-"), -MAX_MODIFIER, MAX_MODIFIER)
    game.rule(visit.person, Relieve(who.name, name) if rounds == 0 else Afflict(who.name, name, rounds, modifier))
    publish(visit)


def _rule_on_someone(visit: Visit, step_for: Callable[[AnyRuleset, str, int, str], Step]) -> None:
    """/damage and /heal, in the fight if there is one, and otherwise on the table's sheets."""
    tables.require_gm(visit.table, visit.person)

    def read(rules: AnyRuleset, fight: AnyFight) -> Step:
        known = arguments.combatant_names(rules, fight.combatants)
        found = _WHO_AND_AMOUNT.fullmatch(visit.args)
        # In "/damage Thug 2", the 2 is the thug's number.
        if found is None or exactly(f"{found['who']} {found['amount']}", known):
            raise Refusal(Unreadable.WHO_AND_AMOUNT, command=visit.command)
        amount = arguments.amount(found["amount"], 1, MAX_AMOUNT)
        return step_for(rules, arguments.pick(found["who"], known, str), amount, found["rest"] or "")

    if visit.running:
        visit.game.rule(visit.person, read(visit.game.rules, visit.game.fight))
        return publish(visit)
    party = Party(visit.table, visit.dice)
    require(party.fight.combatants, Denied.NO_PARTY)
    happened = party.take([read(party.rules, party.fight)])
    party.save()
    return visit.say(*story.tap(Audience(visit.words.about(party.rules.id), sees_npcs=False), happened))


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
    if visit.replied_to:
        other = meet(visit.replied_to)
        seated = tables.toggle_co_gm(table, person, other)
        visit.say(
            _("{name} is a GM now.", name=other.name) if seated else _("{name} is no longer a GM.", name=other.name)
        )
        return
    if not tables.may_arrange(table, person):
        require(visit.ask_telegram(jobs.is_administrator(visit.chat_id, person.id)), Denied.NOT_AN_ADMINISTRATOR)
    tables.make_gm(table, person)
    visit.say(
        _("GM: {name}", name=", ".join(gm.name for gm in tables.gms(table))),
        _("Reply to someone's message with /gm to add or remove a co-GM."),
    )
