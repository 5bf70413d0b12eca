"""/settings and /rest."""

from core.refusal import require
from core.rulesets import RULESETS
from tgbot.games.audience import Audience
from tgbot.handlers import arguments, cards, publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.i18n.glossary import LANGUAGES
from tgbot.kit.screens import Screen
from tgbot.services import fights, lobby, tables
from tgbot.services.denials import Denied
from tgbot.services.downtime import Party
from tgbot.views import tables as screens


def _settings(visit: Visit) -> Screen:
    table = visit.table
    return screens.settings(visit.words.about(table.ruleset), open_npcs=table.open_npcs)


def settings(visit: Visit) -> None:
    require(not visit.behind_the_screen, Denied.SET_IN_THE_GROUP)
    tables.require_gm_unless_new(visit.table, visit.person)
    visit.offer(_settings(visit), Place.SETTINGS)


def back_to_settings(visit: Visit) -> Place:
    tables.require_gm_unless_new(visit.table, visit.person)
    return visit.show(_settings(visit), Place.SETTINGS)


def house_rules(visit: Visit) -> Place:
    table = visit.table
    tables.require_gm_unless_new(table, visit.person)
    screen = screens.house_rules(visit.words.about(table.ruleset), table.house_rules.get(table.ruleset, {}))
    return visit.show(screen, Place.SETTINGS)


def _changed(visit: Visit) -> Place:
    if game := fights.running(visit.table, visit.dice):
        publishing.publish(game)
    return back_to_settings(visit)


def set_game(visit: Visit) -> Place:
    require(fights.running(visit.table, visit.dice) is None, Denied.ALREADY_FIGHTING)
    tables.configure(visit.table, visit.person, ruleset=visit.key(RULESETS))
    return _changed(visit)


def set_language(visit: Visit) -> Place:
    tables.set_language(visit.table, visit.person, visit.key(LANGUAGES))
    return _changed(visit)


def set_house_rule(visit: Visit) -> Place:
    table = visit.table
    rules = RULESETS[table.ruleset].house_rules
    rule = visit.key(rules)
    game = fights.running(table, visit.dice)
    lobby.set_house_rule(table, game, visit.person, table.ruleset, rule, visit.item(rules[rule], at=1))
    publishing.publish_if_changed(game)
    return house_rules(visit)


def open_npcs(visit: Visit) -> Place:
    tables.configure(visit.table, visit.person, open_npcs=bool(visit.number()))
    return _changed(visit)


def put_away(visit: Visit) -> None:
    tables.require_gm_unless_new(visit.table, visit.person)
    cards.withdraw(visit.card)


def _party(visit: Visit) -> tuple[Party, Audience]:
    tables.require_gm(visit.table, visit.person)
    require(fights.running(visit.table, visit.dice) is None, Denied.ALREADY_FIGHTING)
    party = Party(visit.table, visit.dice)
    require(party.fight.combatants, Denied.NO_PARTY)
    return party, Audience(visit.words.about(party.rules.id), sees_npcs=False)


def rest(visit: Visit) -> None:
    party, audience = _party(visit)
    span = arguments.pick_key(audience.words, visit.args or "night", party.rules.downtime.spans)
    visit.offer(screens.rest(audience, span, party.rest(span)), Place.RESTING)


def choose_span(visit: Visit) -> Place:
    party, audience = _party(visit)
    span = visit.key(party.rules.downtime.spans)
    return visit.show(screens.rest(audience, span, party.rest(span)), Place.RESTING)


def confirm_rest(visit: Visit) -> None:
    party, audience = _party(visit)
    span = visit.key(party.rules.downtime.spans)
    cards.draw(visit.card, Screen(screens.rested(audience, span, party.rest(span))))
    cards.close(visit.card)
    party.save()
