"""The GM's word on who is how far: /distance, and Distance in the lobby."""

import re
from collections.abc import Iterator
from typing import Annotated

from core.fight.distance import USUAL, NoWay, Place, placing
from core.fight.groups import stem
from core.fight.state import PARTY, AnyFight
from core.refusal import require
from tgbot.games.names import combatant_names
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import BLANK, Line
from tgbot.i18n.matching import Vocabulary, called, exactly, nearly, vocabulary
from tgbot.kit import Button, Empty, Feature, InlineButton, Request, Screen, Topic, View, find
from tgbot.kit.arguments import Narration
from tgbot.kit.guards import fight_gm
from tgbot.kit.screens import back, button, grid
from tgbot.parsing.arguments import DISTANCE, Keywords, Text
from tgbot.parsing.names import Unclear
from tgbot.services.fights import StoredFight
from tgbot.table import lookup, play
from tgbot.table.fight_card.ground import ground
from tgbot.table.fight_card.states import FIGHT, LOBBY, Home, Row, audience

feature = Feature(topic=Topic.RUNNING)

_OFF = "no_distances"
# The endings of a plural that matching does not know from a single name.
_PLURAL = re.compile(r"(?i)(?:s|ов|ев|ей)\b")


class NoDistance(Reason):
    NO_METRES = phrase("Say how far, with the unit: /distance 30m, or /distance Anna 10m behind.")
    THE_PARTY = phrase("Distances are counted from the party. Place the others, or name each character to place.")
    OFF_FOR_ALL = phrase("A fight has distances for everybody or for nobody. To end them, send only /distance off.")


class ShowDistances(Button, verb="distances"): ...


class SetDistance(Button, verb="distance"):
    choice: str


def _has_opponents(fight: AnyFight) -> bool:
    return any(who.side != PARTY for who in fight.combatants)


def _question(_: Words) -> Line:
    return _("How far is everyone else from the party? To place only some: /distance NAME 80m")


def _choices(_: Words, fight: AnyFight) -> dict[str, Line]:
    require(_has_opponents(fight) or fight.has_distances, NoWay.NOBODY_TO_PLACE)
    usual: dict[str, Line] = {str(n): _("{n} m", n=n) for n in USUAL if _has_opponents(fight)}
    return usual | ({_OFF: _("No distances")} if fight.has_distances else {})


def _chosen(fight: StoredFight, choice: str) -> Place:
    if choice != _OFF:
        return placing(fight.rules, fight.state, int(choice))
    require(fight.state.has_distances, NoWay.NO_DISTANCES)
    return Place({})


@LOBBY.shows(Row.ACTIONS, order=4)
def _distance_button(view: View, draft: Home) -> Iterator[InlineButton]:
    if _has_opponents(view.fight.state) or view.fight.state.has_distances:
        yield button(view.words.menu("distance"), ShowDistances())


def _draw(view: View, draft: Empty) -> Screen:
    _, state = view.words, view.fight.state
    now = ground(audience(view), state)
    buttons = (button(label, SetDistance(choice)) for choice, label in _choices(_, state).items())
    lines = [*now, BLANK, _question(_)] if now else [_question(_)]
    return Screen(lines, [*grid(buttons, most=3), [back(_)]])


DISTANCES = feature.state("distances", Empty, who=fight_gm, draw=_draw, card=FIGHT)
LOBBY.leads(ShowDistances, DISTANCES)


@DISTANCES.on(SetDistance)
def choose(request: Request, draft: Empty, tapped: SetDistance) -> None:
    play.take(request, _chosen(request.fight, find(tapped.choice, _choices(request.words, request.fight.state))))


def _meant(typed: str, fight: StoredFight, known: Vocabulary[str]) -> list[str]:
    """One combatant, a side other than the party, a group, or all who differ only by number."""
    if found := exactly(typed, known):
        return found[:1]
    sides = exactly(typed, vocabulary(fight.rules.id, {who.side for who in fight.state.combatants} - {PARTY}))
    together = (who for who in fight.state.combatants if who.side in sides or exactly(typed, {0: [who.group or ""]}))
    if found := [who.name for who in together]:
        return found
    found = called(typed, known) or called(_PLURAL.sub("", typed), known)
    if len(set(map(stem, found))) == 1:
        return found
    require(found or not exactly(typed, vocabulary(fight.rules.id, [PARTY])), NoDistance.THE_PARTY)
    similar = found or nearly(typed, known)
    options = similar if stem(typed) != typed else list(dict.fromkeys(map(stem, similar)))
    raise Unclear(typed, options or list(known), fitting=bool(similar))


def _named(text: str, fight: StoredFight) -> list[str]:
    """A number alone goes on from the name before it, as on the card: `Thug 2, 3`."""
    known, names = combatant_names(fight.rules, fight.state.combatants), list[str]()
    joined = "|".join(map(re.escape, spellings(SHARED, "who_and")))
    parts = [text] if exactly(text, known) else re.split(rf"(?i),|\s(?:{joined})\s", text)
    for typed in filter(None, map(str.strip, parts)):
        following = f"{stem(names[-1])} {typed}" if names and typed.isdecimal() else typed
        names += [following] if following in known else _meant(typed, fight, known)
    return names


def _who(request: Request) -> Text:
    require(not request.args.strip().isdecimal(), NoDistance.NO_METRES)
    return Text()


def _off(request: Request) -> Keywords[str]:
    return Keywords({_OFF: spellings(SHARED, _OFF)})


@feature.command("distance", phrase("set who is how far"), who=fight_gm)
def distance(
    request: Request,
    who: Annotated[str, _who] = "",
    ahead: Annotated[int | None, DISTANCE] = None,
    off: Annotated[tuple[str, ...], _off] = (),
    narration: Narration = "",
) -> None:
    _, fight = request.words, request.fight
    if off:
        require(not who and ahead is None, NoDistance.OFF_FOR_ALL)
        step = _chosen(fight, _OFF)
    elif ahead is None:
        require(not who, NoDistance.NO_METRES)
        step = _chosen(fight, request.ask("metres", _question(_), _choices(_, fight.state)))
    else:
        with lookup.among_combatants(request):
            names = _named(who, fight)
        require(names or not who, NoDistance.NO_METRES)
        step = placing(fight.rules, fight.state, ahead, names)
    play.take(request, step, narration)
