"""The checks that go by a name of their own, and the plain check that each comes to for one sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from core.chronicle.checks import Check
from core.fight.sums import Sum, bonus_terms, terms_of, total
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.sheet.sheet import Fighter, Kind, Sheet, Status
from core.vampire.sheet.traits import TRAITS

FRENZY, ROTSCHRECK, DEGENERATION = "frenzy", "rotschreck", "degeneration"
HUNT, WAKING, DEFIANCE, COMPULSION = "hunt", "waking", "defiance", "compulsion"

BRUJAH_FRENZY, GHOUL_FRENZY = 2, -3
EASIEST_HUNT = 3
# Those that count in a hunt.
BACKGROUNDS = ("herd", "fame", "domain")

PROVOCATIONS = {
    "smell_of_blood": 3, "sight_of_blood": 4, "taunt": 4, "harassment": 4, "deadly_danger": 4, "taste_of_blood": 6,
    "physical_provocation": 6, "loved_one": 7, "humiliation": 8, "atrocity": 9,
}  # fmt: skip
FRIGHTS = {
    "cigarette": 3, "torch": 5, "bonfire": 6, "being_burned": 7, "veiled_sun": 7, "direct_sun": 8, "ring_of_fire": 9,
}  # fmt: skip
GROUNDS = {"slum": 4, "poor_district": 5, "bohemia": 5, "downtown": 6, "warehouses": 6, "suburb": 7, "patrolled": 8}
# Each sin, and the lowest Humanity that it troubles.
SINS = {
    "selfish_thought": 10, "selfish_act": 9, "injury": 8, "theft": 7, "accidental_killing": 6, "vandalism": 5,
    "killing_in_passion": 4, "planned_murder": 3, "offhand_killing": 2, "depravity": 1,
}  # fmt: skip


class NoNamedCheck(Enum):
    ALREADY = auto()
    FEARLESS = auto()
    NO_BOND = auto()
    NO_RATING = auto()
    NO_SIN = auto()
    NO_WILLPOWER_ON_IT = auto()
    NOT_IN_A_FIGHT = auto()
    NOT_THEIRS = auto()


@dataclass(frozen=True)
class NamedCheck:
    # The largest of these on the sheet is rolled.
    pools: tuple[tuple[str, ...], ...]
    difficulty: int
    # Difficulties by name.
    circumstances: Mapping[str, int] = field(default_factory=dict)
    kinds: tuple[Kind, ...] = (Kind.VAMPIRE,)
    # Only these clans make it, if any are named.
    clans: tuple[str, ...] = ()
    takes_willpower: bool = True
    # It is made even in torpor.
    unconscious: bool = False


_RESTRAINT = (("self_control",), ("instinct",))
ROWS = {
    FRENZY: NamedCheck(_RESTRAINT, 6, PROVOCATIONS, (Kind.VAMPIRE, Kind.GHOUL)),
    ROTSCHRECK: NamedCheck((("courage",),), 6, FRIGHTS),
    HUNT: NamedCheck((("appearance", "subterfuge"), ("wits", "streetwise"), ("stamina", "athletics")), 6, GROUNDS),
    DEGENERATION: NamedCheck(
        (("conscience",), ("conviction",)), 8, {}, tuple(Kind), takes_willpower=False, unconscious=True
    ),
    WAKING: NamedCheck((("humanity",),), 8),
    DEFIANCE: NamedCheck((("willpower",),), 8, {}, tuple(Kind), takes_willpower=False),
    COMPULSION: NamedCheck(_RESTRAINT, 6, clans=("ravnos", "toreador")),
}
# A sin's rank, and the drinks that a thrall has taken.
RATED = {DEGENERATION: range(1, 11), DEFIANCE: range(1, 11)}


def _background(sheet: Sheet, check: Check, key: str) -> tuple[str, int]:
    name = dict(check.entries).get(key, key)
    return name, sheet.rolled(name)


def takes_willpower(sheet: Sheet, name: str) -> bool:
    return ROWS[name].takes_willpower and not (name == FRENZY and sheet.of_clan("brujah"))


def drinks(sheet: Sheet, check: Check) -> int:
    """The number that defiance has to beat: the strongest bond, unless the GM has given another."""
    return check.rating or max(sheet.bonds.values(), default=0)


def base_difficulty(check: Check) -> int:
    row = ROWS[check.traits[0]]
    return row.circumstances.get(check.subtype or "", row.difficulty) if check.difficulty is None else check.difficulty


def adjustments(who: Fighter, check: Check) -> Sum:
    """What the sheet and its effects add to the difficulty."""
    sheet, name = who.sheet, check.traits[0]
    if name == HUNT:
        known = (_background(sheet, check, key) for key in ("fame", "domain"))
        return terms_of(who, "own", *((entry, -dots) for entry, dots in known))
    if name != FRENZY:
        return ()
    nature = terms_of(
        who,
        "own",
        ("conscience", -sheet["conscience"] * (check.subtype == "atrocity" and check.difficulty is None)),
        ("brujah", BRUJAH_FRENZY * sheet.of_clan("brujah")),
        ("ghoul", GHOUL_FRENZY * (sheet.kind is Kind.GHOUL)),
    )
    return (*nature, *bonus_terms(who, "frenzy_difficulty"))


def difficulty(who: Fighter, check: Check) -> int:
    base = base_difficulty(check)
    lowest = min(EASIEST_HUNT, base) if check.traits[0] == HUNT else 2
    return min(max(base + total(adjustments(who, check)), lowest), 10)


def plain(who: Fighter, check: Check) -> Check:
    """The plain check that a named one comes to for this sheet. A hunter may name the traits to hunt with."""
    sheet, (name, *chosen) = who.sheet, check.traits
    traits = tuple(chosen) or max(ROWS[name].pools, key=lambda pool: sum(map(sheet.rolled, pool)))
    herd, dots = _background(sheet, check, "herd")
    traits += (herd,) if name == HUNT and dots and herd not in traits else ()
    return replace(check, traits=traits, difficulty=difficulty(who, check), subtype=None, rating=None)


def _require_well_formed(check: Check) -> None:
    name, *others = check.traits
    for trait in others:
        require(name == HUNT and trait in TRAITS, Why.BAD_OPTION, key=trait)
    known = SINS if name == DEGENERATION else ROWS[name].circumstances
    require(not check.subtype or check.subtype in known, Why.BAD_OPTION, key=check.subtype or "")
    require(check.rating is None or check.rating in RATED.get(name, ()), Why.BAD_OPTION, key=str(check.rating))
    require(not (check.subtype and check.rating), Why.BAD_OPTION, key=str(check.rating))
    require(2 <= base_difficulty(check) <= 10, Why.OUT_OF_RANGE, key="difficulty", low=2, high=10)


def require_possible(who: Fighter, check: Check) -> None:
    _require_well_formed(check)
    sheet, name = who.sheet, check.traits[0]
    row, about = ROWS[name], {"name": who.name, "key": name}
    is_theirs = sheet.kind in row.kinds and (not row.clans or sheet.clan in row.clans)
    require(is_theirs, NoNamedCheck.NOT_THEIRS, **about)
    out = (Status.DEAD,) if row.unconscious else (Status.DEAD, Status.TORPOR)
    able = sheet.status is Status.ACTIVE if name == HUNT else sheet.status not in out
    require(able, Why.CANNOT_ACT, name=who.name)
    rated = any(sheet[trait] for pool in row.pools for trait in pool)
    require(rated or name == ROTSCHRECK, NoNamedCheck.NO_RATING, name=who.name, key=row.pools[0][0])
    require(not check.willpower or takes_willpower(sheet, name), NoNamedCheck.NO_WILLPOWER_ON_IT, **about)
    if name in (FRENZY, ROTSCHRECK):
        known = who.without_unrevealed_effects()
        require(not known.has(name), NoNamedCheck.ALREADY, **about)
        require(not known.has(FRENZY), NoNamedCheck.FEARLESS, name=who.name)
        require(not who.has(name, FRENZY), Why.UNSEEN, name=who.name)
    elif name == DEGENERATION:
        require(sheet["humanity"], NoNamedCheck.NO_RATING, name=who.name, key="humanity")
        rank = check.rating or SINS.get(check.subtype or "", 1)
        require(rank <= sheet["humanity"], NoNamedCheck.NO_SIN, name=who.name)
    elif name == DEFIANCE:
        require(drinks(sheet, check), NoNamedCheck.NO_BOND, name=who.name)
