"""/damage, /heal and /effect, in a fight or out of one."""

from typing import Annotated

from core.chronicle.rolls import DiceFell
from core.dice.formula import Formula
from core.fight import events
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
from tgbot.i18n.markup import plain
from tgbot.i18n.matching import called, exactly, is_common, matches, vocabulary
from tgbot.kit import Feature, Request, Topic
from tgbot.kit.arguments import MAX_NARRATION, Narration
from tgbot.kit.guards import ruling_gm
from tgbot.parsing.arguments import Name, Number, Signed, Text
from tgbot.parsing.names import QUOTES, Unclear
from tgbot.parsing.unreadable import Unreadable
from tgbot.parsing.who import Names, read_who
from tgbot.services import characters
from tgbot.services.party import Member, Party
from tgbot.table import lookup, roll_lines

feature = Feature(topic=Topic.LEDGER)


def _crowd(text: str, names: Names) -> dict[tuple[str, ...], list[str]]:
    """The several whom the text begins with, and the words that name them."""
    try:
        found, rest = read_who(text, names, roughly=True)
    except Unclear as unclear:
        # A first name that fits several is better judged together with the arguments after it.
        before, after = unclear.around or ("", "")
        if before or after.startswith(",") or not unclear.options[1:]:
            raise
        return {}
    typed = text.removesuffix(rest).strip()
    if typed.endswith(",") and rest[:1].isupper():
        # An unknown name in a list must not become the start of an effect's name.
        stranger, _, after = rest.partition(" ")
        raise Unclear(stranger, list(names.known), fitting=False, around=(typed, after))
    return {tuple(found): [typed]} if found[1:] or (found and not called(typed, names.known)) else {}


def _everyone(request: Request) -> Name[tuple[str, ...]]:
    party = lookup.party_of(request)
    known = combatant_names(party.rules, (each.who for each in (*party.fighters, *party.players)))
    if not known:
        party.require_players()
    roster = lookup.Roster(request, party)
    crowd = _crowd(request.args.strip(), Names(known, {}, roster.names.everyone))
    for found, [typed] in crowd.items():
        roster.note_left_out(typed, found)
    return Name(crowd or {(name,): spelt for name, spelt in known.items()}, ", ".join, of_character=True)


def _durations(request: Request) -> Name[Lasts]:
    known = {lasts: spellings(request.game, key) for lasts, key in LASTING.items()}
    return Name(known, lambda lasts: request.words.about(request.game).name(LASTING[lasts]), ends_text=True)


Who = Annotated[tuple[str, ...], _everyone]
Levels = Annotated[int, Number(1, MAX_AMOUNT)]


def _members(request: Request, who: tuple[str, ...]) -> tuple[Party, list[Member]]:
    party = lookup.party_of(request)
    roster = lookup.Roster(request, party)
    members = [roster[name] for name in who]
    for each in members:
        taking.require_in_reach(party, each)
    return party, members


def _goes_ahead(request: Request, party: Party, steps: Steps) -> bool:
    _ = request.words
    warning = taking.death_warning(_, party, steps)
    if warning and request.ask("death", warning, {"yes": _("Go ahead"), "no": _("Cancel")}) == "no":
        request.respond(_("Nothing has changed."))
        return False
    return True


def _take(request: Request, party: Party, steps: Steps, narration: str) -> None:
    if _goes_ahead(request, party, steps):
        taking.record(request, party, steps, narration)


def _type_and_reason(request: Request, party: Party, text: str) -> tuple[str, str]:
    """A reason with no type before it may hold one, so the type is asked for."""
    _, types = request.words.about(party.rules.id), party.rules.damage_types
    if not text:
        return types[0], ""
    require(not any(map(str.isdigit, text)), Unreadable.LEFT_OVER, text=text, example=f"/damage {_.example('damage')}")
    first, *reason = text.split()
    # "I" is Impact, but not in "I told you so".
    found = [] if reason and is_common(first) else matches(first, vocabulary(_.game, types))
    if len(found) == 1:
        return found[0], " ".join(reason)
    return request.ask("type", _("Which type of damage?"), {each: _.title(each) for each in types}), text


def _highest(dice: Formula) -> int:
    return sum(each.count * (each.sides or 1) if each.sign > 0 else -each.count for each in dice.flat())


def _rolled(request: Request, dice: Formula, target: Member) -> tuple[int, str]:
    """The total, and the dice as /roll shows them."""
    faces = dice.roll(request.dice)
    total = dice.total(faces)
    lines = roll_lines.result(request.words, DiceFell(events.Who.of(target.who), dice, (tuple(faces),), (total,)))
    return total, plain(lines[0])


@feature.command("damage", phrase("deal damage: who, how much, type"), who=ruling_gm)
def damage(
    request: Request,
    who: Who,
    levels: Annotated[int | Formula, Number(1, MAX_AMOUNT, dice=True)],
    text: Annotated[str, Text()] = "",
    narration: Narration = "",
) -> None:
    """Dice are rolled once for everyone, and after the last question, since each answer runs the command anew."""
    _, (party, members) = request.words, _members(request, who)
    most = _highest(levels) if isinstance(levels, Formula) else levels
    require(1 <= most <= MAX_AMOUNT, Unreadable.AMOUNT, low=1, high=MAX_AMOUNT)
    kind, reason = _type_and_reason(request, party, text)
    narration = f"{reason}\n{narration}".strip()
    require(len(narration) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)

    def steps(amount: int) -> Steps:
        return [(each, Damage(each.name, amount, kind)) for each in members]

    if not _goes_ahead(request, party, steps(most)):
        return None
    total, shown = _rolled(request, levels, members[0]) if isinstance(levels, Formula) else (levels, "")
    if total < 1:
        return request.say(shown, _("Nothing has changed."))
    return taking.record(request, party, steps(total), f"{shown}\n{narration}".strip())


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
        as_typed = [] if ending else [f"“{own}”"]
        raise Unclear(typed, [*map(_.title, similar), *as_typed], fitting=True)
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
