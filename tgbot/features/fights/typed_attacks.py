"""An attack as it is typed after /attack or /plan."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import Annotated

from core.auto.next_turn import declare_ahead
from core.fight import declaring
from core.fight.contract import Attack
from core.fight.distance import is_too_far
from core.fight.scene import on_turn
from core.refusal import Refusal, Why, require
from core.value import MAX_MODIFIER
from tgbot.features.fights.targets import opponents
from tgbot.games.names import combatant_names
from tgbot.i18n.glossary import LANGUAGES, SHARED, spellings, table
from tgbot.i18n.language import SOURCE_LANGUAGE
from tgbot.i18n.matching import Vocabulary, holding, nearly, tokens
from tgbot.kit import Request, arguments
from tgbot.kit.arguments import Narration
from tgbot.parsing.arguments import Keywords, Measure, Name, Signed, glossary_name
from tgbot.parsing.names import Unclear
from tgbot.table import lookup
from tgbot.table.action_wizard.attacking import blast_warning
from tgbot.table.fight_card.states import audience

_MOST_METRES = 9999
_GLOSSARY = "attacks"
_SETTING, _ALSO = "setting", "also"

# One of those two kinds, and the setting's key or the further target's name.
Keyword = tuple[str, str]


def _targets(request: Request) -> Name[str]:
    """A name such as "thug" is clear enough once only one thug can be attacked."""
    fight = request.fight
    offered = [who.name for who in declaring.targets(fight.rules, fight.state, fight.actor)]
    if fight.state.has_distances:
        offered += (who.name for who, is_far in opponents(request) if is_far)
    return Name(combatant_names(fight.rules, fight.state.combatants), offered=offered, of_character=True)


def _weapons(request: Request) -> Name[str]:
    return glossary_name(audience(request).words, sorted(request.fight.rules.weapons(request.fight.actor)))


@cache
def settings_of(game: str) -> Vocabulary[Keyword]:
    """Those that the game has a word for, whatever the weapon, so that one that does not fit is refused by name."""
    known = {}
    for key in table(SOURCE_LANGUAGE, _GLOSSARY, "names").keys() - table(SOURCE_LANGUAGE, SHARED, "names"):
        if any(key.removesuffix("_none") in table(SOURCE_LANGUAGE, game, part) for part in ("names", "menu")):
            labels = (label for each in LANGUAGES for label in table(each, game, "menu").get(key, ()))
            known[_SETTING, key] = (*spellings(game, key)[1:], *labels, *spellings(_GLOSSARY, key)[1:])
    return known


def _keywords(request: Request) -> Keywords[Keyword]:
    fight = request.fight
    known = dict(settings_of(fight.rules.id))
    ands = [each for each in spellings(SHARED, "who_and")[1:] if tokens(each)]
    for name, spelt in combatant_names(fight.rules, fight.state.combatants).items():
        known[_ALSO, name] = [f"{word} {each}" for word in ands for each in spelt]
    return Keywords(known)


def _minding_friends(request: Request, attack: Attack) -> Attack:
    _, friends = request.words, attack.friends_caught(request.fight.state)
    if not friends:
        return attack
    answers = {"anyway": _("Go ahead")} | ({} if attack.target in friends else {"spare": _("They are clear of it")})
    if request.ask("blast", blast_warning(_, friends), answers) == "anyway":
        return attack
    return replace(attack, also=tuple(each for each in attack.also if each not in friends))


def _confirm_the_weapon(request: Request, attack: Attack) -> None:
    """A grenade is not thrown unasked just because nothing else reaches."""
    _, fight, last = audience(request).words, request.fight, request.fight.actor.last_attack
    if fight.state.has_distances and attack.is_scarce(fight.state) and not (last and last.weapon == attack.weapon):
        question = _("Only this can reach: {weapon}. Use it? /move comes nearer instead.", weapon=_.name(attack.weapon))
        request.ask("scarce", question, {"yes": _("Go ahead")})


def _declare(
    request: Request,
    target: Annotated[str, _targets],
    weapon: Annotated[str | None, _weapons] = None,
    modifier: Annotated[int, Signed(MAX_MODIFIER)] = 0,
    metres: Annotated[int | None, Measure(_MOST_METRES, "metres")] = None,
    keywords: Annotated[tuple[Keyword, ...], _keywords] = (),
    narration: Narration = "",
) -> tuple[Attack, str]:
    fight = request.fight
    settings = [key for kind, key in dict.fromkeys(keywords) if kind == _SETTING]
    also = [name for kind, name in keywords if kind == _ALSO]
    if any(each in fight.rules.telling_options for each in settings):
        audience(request).require_sees(fight.actor)
    try:
        attack = declaring.declare(fight.rules, fight.state, fight.actor, target, weapon, metres, settings)
    except Refusal as refusal:
        if also or not (is_too_far(refusal) and request.command == "plan"):
            raise
        attack = declare_ahead(fight.rules, fight.state, fight.state.named(target), weapon, settings)
        return attack.set(modifier=modifier), narration
    if not weapon:
        _confirm_the_weapon(request, attack)
    require(not also or attack.takes_several(fight.state), Why.BAD_OPTION, key="also")
    attack = replace(attack, also=tuple(each for each in dict.fromkeys((*attack.also, *also)) if each != target))
    attack.declared(fight.state)
    return _minding_friends(request, attack).set(modifier=modifier), narration


def _named_within(request: Request, unclear: Unclear) -> list[str]:
    """The targets or weapons that are named among other words, as in "shoot the thug"."""
    known = {
        name.label(key): spelt
        for name in (_targets(request), _weapons(request))
        for key, spelt in name.known.items()
        if name.label(key) in unclear.options
    }
    words = unclear.word.split()
    runs = (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    for run in sorted(runs, key=len, reverse=True):
        if run[0].isalpha() and (found := holding(run, known) or nearly(run, known)):
            return found
    return []


def typed_attack(request: Request, args: str) -> tuple[Attack, str]:
    """The actor's attack in the command's arguments, and its narration."""
    _ = request.words
    on_turn(request.fight.state, request.fight.actor.name)
    try:
        with lookup.among_combatants(request):
            given = arguments.read(request, _declare, args)
    except Unclear as unclear:
        if unclear.options and not unclear.word:
            unclear.question = _("Who is the target?")
        elif not unclear.fitting and (named := _named_within(request, unclear)):
            unclear.options, unclear.fitting = named, True
        raise
    return _declare(request, **given)
