"""The GM's menu of rulings from the party's card: the fight's, less what needs turns."""

from dataclasses import dataclass

from core.fight.contract import Move
from core.fight.rulings import rulings_between_fights
from tgbot.features.actions.rulings import taking
from tgbot.kit import Back, Button, Empty, Feature, Go, InlineButton, Outcome, Request, Screen, View, find
from tgbot.kit.buttons import key_of
from tgbot.kit.guards import gm
from tgbot.kit.screens import button, crowd
from tgbot.kit.states import TABLE_MENU
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.fight_card import menus
from tgbot.table.party_card import GM_MENU, Row

feature = Feature()


@dataclass(frozen=True)
class PartyRuling:
    who: str
    # A branch of the menu, or a whole move that waits to be confirmed.
    path: str = ""


class Pick(Button, verb="pick"):
    who: str


class Rule(Button, verb="rule"):
    who: str
    path: str
    confirmed: bool = False


@GM_MENU.shows(Row.NAMES)
def _names(view: View, draft: Empty) -> list[InlineButton]:
    return crowd(button(each.name, Pick(each.name)) for each in lookup.party_of(view).players)


def _moves(view: View, key: str) -> tuple[Party, Member, list[Move]]:
    party = lookup.party_of(view)
    member = find(key, party.players, lambda each: each.name)
    taking.require_in_reach(party, member)
    return party, member, list(rulings_between_fights(party.rules, party.around(member), member.who))


def _draw(view: View, ruling: PartyRuling) -> Screen:
    party, member, moves = _moves(view, key_of(ruling.who))
    reader = lookup.audience(view, party)
    move, depth = menus.locate(ruling.path, moves)
    if depth < len(move.path):
        fight = party.around(member)
        return menus.tree(reader, fight, member.who, moves, lambda path: Rule(member.name, path), ruling.path)
    warning = taking.death_warning(reader.words, party, [(member, move.step)]) or ""
    go_ahead = Rule(member.name, menus.path_key(move.path), confirmed=True)
    return menus.confirmation(reader.words, member.name, move.path, warning, go_ahead)


RULINGS = feature.state("party_rulings", PartyRuling, who=gm, draw=_draw, card=TABLE_MENU)
RULINGS.on(Back)(lambda request, ruling, tapped: RULINGS(PartyRuling(ruling.who)) if ruling.path else GM_MENU())


@GM_MENU.on(Pick)
def pick(request: Request, draft: Empty, tapped: Pick) -> Go:
    return RULINGS(PartyRuling(_moves(request, tapped.who)[1].name))


@RULINGS.on(Rule)
def rule(request: Request, ruling: PartyRuling, tapped: Rule) -> Outcome:
    party, member, moves = _moves(request, tapped.who)
    move, depth = menus.locate(tapped.path, moves)
    steps = [(member, move.step)]
    if depth < len(move.path) or (not tapped.confirmed and taking.death_warning(request.words, party, steps)):
        return RULINGS(PartyRuling(member.name, tapped.path))
    return taking.record(request, party, steps, closing=True)
