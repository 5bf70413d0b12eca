"""A move as it is typed after /move or /plan."""

from dataclasses import replace
from typing import Annotated

from core.fight.distance import END, NoWay, apart
from core.fight.engine import is_legal
from core.fight.moving import Moving, going, landmarks
from core.fight.scene import on_turn
from core.refusal import Refusal, Why, require
from tgbot.games.names import combatant_names
from tgbot.i18n.glossary import spellings
from tgbot.i18n.markup import dotted
from tgbot.kit import Request, arguments
from tgbot.kit.arguments import Narration
from tgbot.parsing.arguments import Keywords, Measure, Name
from tgbot.parsing.names import Unclear
from tgbot.table import lookup

_TOWARDS = "towards"
_WAYS = _TOWARDS, "away_from"


def _movers(request: Request) -> Name[str]:
    fight = request.fight
    return Name(combatant_names(fight.rules, fight.state.combatants), offered=[fight.actor.name], of_character=True)


def _others(request: Request) -> Name[str]:
    """A name such as "thug" is clear enough while all the thugs stand on one metre."""
    fight = request.fight
    offered = [who.name for who in landmarks(fight.rules, fight.state, fight.actor)]
    return Name(combatant_names(fight.rules, fight.state.combatants), offered=offered, of_character=True)


def move_keywords(request: Request) -> Keywords[str]:
    fight = request.fight
    paces = {
        pace: spellings(fight.rules.id, f"pace_{pace}")[1:] for pace in fight.rules.paces(fight.state, fight.actor)
    }
    return Keywords({way: spellings(fight.rules.id, way)[1:] for way in _WAYS} | paces)


def _declare(
    request: Request,
    mover: Annotated[str | None, _movers] = None,
    *,
    other: Annotated[str, _others],
    metres: Annotated[int | None, Measure(2 * END, "metres")] = None,
    keywords: Annotated[tuple[str, ...], move_keywords] = (),
    narration: Narration = "",
) -> tuple[Moving, str]:
    _, fight, who = request.words, request.fight, request.fight.actor
    require(mover in (None, who.name), Why.OUT_OF_TURN, name=who.name)
    require(metres != 0, Why.OUT_OF_RANGE, key="metres", low=1, high=2 * END)
    require(other != who.name, Why.SELF_TARGET)
    landmark = fight.state.named(other)
    ways = {each for each in keywords if each in _WAYS}
    paces = sorted(set(keywords) - ways)
    if paces[1:]:
        raise Refusal(Why.BAD_OPTION, key=f"pace_{paces[-1]}")
    if len(ways) != 1:
        question = _("{name} is {n} m away. Which way?", name=other, n=apart(who, landmark))
        ways = {request.ask("way", question, {way: _.title(way) for way in _WAYS})}
    step = going(fight.rules, fight.state, who, landmark, towards=_TOWARDS in ways, metres=metres or 0)
    step = replace(step, pace=paces[0]) if paces else step
    if (risk := step.risk(fight.state)) and is_legal(fight.rules, fight.state, step):
        request.ask("risk", f"⚠️ {_.about(fight.rules.id).menu(risk)}", {"yes": _("Go ahead")})
    return step, narration


def _ask_landmark(request: Request) -> str:
    _, fight = request.words, request.fight
    labels = {
        str(other.id): dotted(other.name, _("{n} m", n=apart(fight.actor, other)))
        for other in landmarks(fight.rules, fight.state, fight.actor)
    }
    return fight.state[int(request.ask("other", _("Towards or away from whom?"), labels))].name


def typed_move(request: Request, args: str) -> tuple[Moving, str]:
    """The actor's move in the command's arguments, and its narration."""
    require(request.fight.state.has_distances, NoWay.NO_DISTANCES)
    on_turn(request.fight.state, request.fight.actor.name)
    try:
        with lookup.among_combatants(request):
            given = arguments.read(request, _declare, args)
    except Unclear as unclear:
        if unclear.word:
            raise
        given = arguments.read(request, _declare, f"{_ask_landmark(request)} {args}")
    return _declare(request, **given)
