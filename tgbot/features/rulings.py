"""The GM's word on one combatant: by the menu, or by /damage, /heal and /effect."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from core.fight.contract import Move
from core.fight.rulings import MAX_AMOUNT, Afflict, Damage, Mend, Relieve, rulings
from core.fight.state import AnyCombatant
from core.fight.value import MAX_MODIFIER
from core.rulesets import RULESETS
from tgbot.cards import cast, entries, menus, publishing
from tgbot.cards.fight import FIGHT, GM_MENU, Row, audience
from tgbot.cards.sheet import summary
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.i18n.matching import exactly, matches, vocabulary
from tgbot.kit import Back, Button, Empty, Feature, InlineButton, Outcome, Request, Screen, Topic, View
from tgbot.kit.arguments import Narration
from tgbot.kit.guards import fight_gm, gm
from tgbot.kit.screens import button
from tgbot.parsing.arguments import Name, Number, Signed, Text, glossary_name
from tgbot.parsing.names import Unclear
from tgbot.services import characters
from tgbot.services.entries import Kind

feature = Feature(topic=Topic.LEDGER)

_QUOTES = "\"'“”«»"


@dataclass(frozen=True)
class Ruling:
    who: int
    path: str = ""


class Pick(Button, verb="pick"):
    who: int


class Rule(Button, verb="rule"):
    who: int
    path: str


@GM_MENU.shows(Row.NAMES)
def _names(view: View, draft: Empty) -> Iterator[InlineButton]:
    """Thug 1 comes before Thug 2, whatever they rolled."""
    return (button(who.name, Pick(who.id)) for who in sorted(view.fight.state.combatants, key=lambda who: who.id))


def _rulings(view: View, who: AnyCombatant) -> list[Move]:
    sees = audience(view).sees(who)
    return [move for move in rulings(view.fight.rules, view.fight.state, who) if sees or not move.telling]


def _draw(view: View, ruling: Ruling) -> Screen:
    who = view.fight.state[ruling.who]
    screen = menus.submenu(view, who, _rulings(view, who), lambda path: Rule(who.id, path), ruling.path)
    if view.private and not ruling.path:
        return Screen([*summary(audience(view).words, who.name, who.sheet), *who.sheet.notes.splitlines()], screen.rows)
    if not audience(view).sees(who) and not ruling.path:
        _ = view.words
        hint = _("Moves that would give this NPC's numbers away are on the GM's private screen.")
        return Screen([*screen.lines, hint], screen.rows)
    return screen


RULINGS = feature.state("rulings", Ruling, who=fight_gm, draw=_draw, card=FIGHT)
RULINGS.leads(Back, GM_MENU)
GM_MENU.on(Pick)(lambda request, draft, tapped: RULINGS(Ruling(tapped.who)))


@RULINGS.on(Rule)
def rule(request: Request, ruling: Ruling, tapped: Rule) -> Outcome:
    move, depth = menus.locate(tapped.path, _rulings(request, request.fight.state[tapped.who]))
    if depth < len(move.path):
        return RULINGS(Ruling(tapped.who, tapped.path))
    request.fight.take([move.step])
    return publishing.publish(request)


def _everyone(request: Request) -> Name[str]:
    """Those in the fight if there is one, and otherwise the table's characters."""
    party = cast.party_of(request)
    return Name(combatant_names(party.rules, (each.who for each in party.fighters or party.require_players())))


def _damage_types(request: Request) -> Name[str]:
    return glossary_name(request.words.about(request.game), RULESETS[request.game].damage_types)


Who = Annotated[str, _everyone]
Levels = Annotated[int, Number(1, MAX_AMOUNT)]


def _take(request: Request, step: Damage | Mend | Afflict | Relieve, narration: str) -> None:
    if fight := request.running:
        fight.take([step], narration)
        return publishing.publish(request)
    party = cast.party_of(request)
    happening = party.play([(cast.Cast(request, party)[step.who], step)])
    entries.record(request, party, happening, Kind.CHANGE, narration=narration)
    return None


@feature.command("damage", phrase("deal damage: who, how much, type"), who=gm)
def damage(
    request: Request, who: Who, levels: Levels, kind: Annotated[str, _damage_types] = "", narration: Narration = ""
) -> None:
    _take(request, Damage(who, levels, kind or RULESETS[request.game].damage_types[0]), narration)


@feature.command("heal", phrase("heal: who, how much"), who=gm)
def heal(request: Request, who: Who, levels: Levels, narration: Narration = "") -> None:
    _take(request, Mend(who, levels), narration)


def _effect_named(request: Request, typed: str, held: list[str], *, ending: bool) -> str:
    """A name in quotes is the GM's own, however much it resembles a condition."""
    _, own = request.words.about(request.game), typed.strip(_QUOTES + ",")
    known = vocabulary(_.game, held if ending else (*RULESETS[_.game].conditions, *held))
    similar = [] if typed[0] in _QUOTES else matches(own, known)
    if len(similar) == 1 and (ending or exactly(own, known)):
        return similar[0]
    if similar:
        raise Unclear(typed, [*map(_.title, similar), *[f"“{own}”"] * (not ending)], fitting=True)
    return characters.clean_name(own)


@feature.command("effect", phrase("set an effect: who, what, turns, ±N"), who=fight_gm)
def effect(
    request: Request,
    who: Who,
    typed: Annotated[str, Text(numbers=False)],
    turns: Annotated[int | None, Number(0, MAX_AMOUNT, unit="turns")] = None,
    modifier: Annotated[int, Signed(MAX_MODIFIER)] = 0,
    narration: Narration = "",
) -> None:
    """For 0 turns, it ends the effect."""
    held = [each.name for each in request.fight.state.named(who).effects]
    name = _effect_named(request, typed, held, ending=turns == 0)
    _take(request, Relieve(who, name) if turns == 0 else Afflict(who, name, turns, modifier), narration)
