"""/damage, /heal and /effect, in a fight or out of one."""

from typing import Annotated

from core.fight.rulings import LASTING, MAX_AMOUNT, Afflict, Damage, Mend, Relieve
from core.refusal import Why, require
from core.rulesets import RULESETS
from core.sheet.sheet import Lasts
from core.value import MAX_MODIFIER
from tgbot.features.actions.rulings import taking
from tgbot.features.actions.rulings.taking import NoRuling, Steps
from tgbot.games.names import combatant_names
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import phrase
from tgbot.i18n.matching import exactly, matches, vocabulary
from tgbot.kit import Feature, Request, Topic
from tgbot.kit.arguments import Narration
from tgbot.kit.guards import ruling_gm
from tgbot.parsing.arguments import QUOTES, Name, Number, Signed, Text, glossary_name
from tgbot.parsing.names import Unclear
from tgbot.parsing.who import Names, read_who
from tgbot.services import characters
from tgbot.services.party import Member, Party
from tgbot.table import lookup

feature = Feature(topic=Topic.LEDGER)


def _crowd(text: str, names: Names) -> dict[tuple[str, ...], list[str]]:
    """The several whom the text begins with, and the words that name them."""
    try:
        found, rest = read_who(text, names, roughly=True)
    except Unclear as unclear:
        # A first name is better judged together with the arguments after it.
        if unclear.around and unclear.around[0]:
            raise
        return {}
    typed = text.removesuffix(rest).strip()
    if typed.endswith(",") and rest[:1].isupper():
        # An unknown name in a list must not become the start of an effect's name.
        stranger, _, after = rest.partition(" ")
        raise Unclear(stranger, list(names.known), fitting=False, around=(typed, after))
    return {tuple(found): [typed]} if found[1:] or (found and not matches(typed, names.known)) else {}


def _everyone(request: Request) -> Name[tuple[str, ...]]:
    party = lookup.party_of(request)
    known = combatant_names(party.rules, (each.who for each in (*party.fighters, *party.players)))
    if not known:
        party.require_players()
    crowd = _crowd(request.args.strip(), Names(known, {}, lookup.Roster(request, party).names.everyone))
    return Name(crowd or {(name,): spelt for name, spelt in known.items()}, ", ".join)


def _damage_types(request: Request) -> Name[str]:
    return glossary_name(request.words.about(request.game), RULESETS[request.game].damage_types)


def _durations(request: Request) -> Name[Lasts]:
    known = {lasts: spellings(request.game, key) for lasts, key in LASTING.items()}
    return Name(known, lambda lasts: request.words.about(request.game).name(LASTING[lasts]), ends_text=True)


Who = Annotated[tuple[str, ...], _everyone]
Levels = Annotated[int, Number(1, MAX_AMOUNT)]


def _members(request: Request, who: tuple[str, ...]) -> tuple[Party, list[Member]]:
    party = lookup.party_of(request)
    members = list(map(lookup.Roster(request, party).__getitem__, who))
    for each in members:
        taking.require_in_reach(party, each)
    return party, members


def _take(request: Request, party: Party, steps: Steps, narration: str) -> None:
    _ = request.words
    warning = taking.death_warning(_, party, steps)
    if warning and request.ask("death", warning, {"yes": _("Go ahead"), "no": _("Cancel")}) == "no":
        return request.respond(_("Nothing has changed."))
    return taking.record(request, party, steps, narration)


@feature.command("damage", phrase("deal damage: who, how much, type"), who=ruling_gm)
def damage(
    request: Request, who: Who, levels: Levels, kind: Annotated[str, _damage_types] = "", narration: Narration = ""
) -> None:
    party, members = _members(request, who)
    kind = kind or party.rules.damage_types[0]
    _take(request, party, [(each, Damage(each.name, levels, kind)) for each in members], narration)


@feature.command("heal", phrase("heal: who, how much"), who=ruling_gm)
def heal(request: Request, who: Who, levels: Levels, narration: Narration = "") -> None:
    party, members = _members(request, who)
    _take(request, party, [(each, Mend(each.name, levels)) for each in members], narration)


def _effect_named(request: Request, typed: str, held: list[str], *, ending: bool) -> str:
    """A name in quotes is the GM's own, however much it resembles a condition."""
    _, own = request.words.about(request.game), typed.strip(QUOTES + ",")
    known = vocabulary(_.game, held if ending else (*RULESETS[_.game].conditions, *held))
    similar = [] if typed[0] in QUOTES else matches(own, known)
    if len(similar) == 1 and (ending or exactly(own, known)):
        return similar[0]
    if similar:
        raise Unclear(typed, [*map(_.title, similar), *[f"“{own}”"] * (not ending)], fitting=True)
    return characters.clean_name(own)


def _nameable(request: Request, party: Party, members: list[Member], typed: str) -> list[str]:
    """Their effects. A secret one must be typed in full, so that no reply in the group completes its name."""
    reader = lookup.audience(request, party)
    held = [effect.name for each in members for effect in each.who.effects]
    known = (effect for each in members for effect in reader.view_of(each.who).effects)
    seen = [effect.name for effect in known if reader.sees_npcs or not effect.secret]
    return [*seen, *exactly(typed.strip(QUOTES + ","), vocabulary(party.rules.id, held))]


@feature.command("effect", phrase("set an effect: who, what, how long, ±N"), who=ruling_gm)
def effect(
    request: Request,
    who: Who,
    typed: Annotated[str, Text(numbers=False)],
    turns: Annotated[int | None, Number(0, MAX_AMOUNT, unit="turns")] = None,
    lasts: Annotated[Lasts | None, _durations] = None,
    modifier: Annotated[int, Signed(MAX_MODIFIER)] = 0,
    narration: Narration = "",
) -> None:
    """Give an effect. With 0 turns, end it."""
    party, members = _members(request, who)
    if lasts:
        require(turns is None, Why.BAD_OPTION, key=LASTING[lasts])
    name = _effect_named(request, typed, _nameable(request, party, members, typed), ending=turns == 0)
    if turns == 0:
        holders = [each for each in members if each.who.has(name)]
        require(holders, Why.NOTHING_TO_CHANGE)
        return _take(request, party, [(each, Relieve(each.name, name)) for each in holders], narration)
    if outside := [each.name for each in members if not each.fighting]:
        require(turns is None, NoRuling.NO_TURNS, name=outside[0])
        lasts = lasts or Lasts.UNTIL_ENDED
    steps = [(each, Afflict(each.name, name, turns, modifier, lasts)) for each in members]
    return _take(request, party, steps, narration)
