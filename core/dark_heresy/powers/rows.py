"""What a psychic power is, and those that the bot knows."""

from dataclasses import field
from enum import StrEnum, auto
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from core.dark_heresy.sheet.gear import FULL, HALF, Harm
from core.sheet.sheet import MAX_EFFECTS, Rounds
from core.value import Count, Modifier, Name, Value

FREE = 0
MAX_PSY_RATING = 6
MAX_THRESHOLD = 99


class Discipline(StrEnum):
    MINOR_POWERS = auto()
    BIOMANCY = auto()
    DIVINATION = auto()
    PYROMANCY = auto()
    TELEKINETICS = auto()
    TELEPATHY = auto()


FOCUSES: dict[Discipline, str] = {each: f"focus_{each}" for each in Discipline if each is not Discipline.MINOR_POWERS}
PSYCHIC_TALENTS = (*FOCUSES.values(), "favoured_by_the_warp", "power_well")


class Reach(StrEnum):
    SELF = auto()
    # It works on the surroundings, so it needs no target.
    AREA = auto()
    ONE = auto()
    # As many targets as the psyker's Willpower Bonus.
    SEVERAL = auto()


class Extra(StrEnum):
    """What one step of overbleed buys."""

    MORE_BOLTS = auto()
    MORE_DAMAGE = auto()
    MORE_FEAR = auto()
    MORE_HEALING = auto()
    MORE_RANGE = auto()
    MORE_SHOCK = auto()
    MORE_TARGETS = auto()
    MORE_WILL = auto()
    LESS_RESISTANCE = auto()


# The extras that come in tens. Each of the others is one more of its kind.
IN_TENS = (Extra.MORE_RANGE, Extra.MORE_SHOCK, Extra.MORE_WILL, Extra.LESS_RESISTANCE)


class Mishap(StrEnum):
    """What happens to a target besides damage and effects."""

    FALLS = auto()
    FIRES = auto()
    JAMS = auto()
    SHOCK = auto()


class Amount(Value):
    dice: Annotated[int, Field(ge=1, le=10)]
    sides: Literal[5, 10]
    plus: Modifier = 0
    # The psyker's Willpower Bonus is added.
    bonus: bool = False
    # And so are their Strength Bonus and their Psy Rating.
    strength: bool = False
    psy_rating: bool = False


class Bolt(Value):
    amount: Amount
    harm: Harm
    # It needs a Willpower test to hit, and can be dodged.
    aimed: bool = True


class Healing(Value):
    amount: Amount
    # It leaves Critical Damage alone, and may hurt someone whom it has healed lately.
    crude: bool = False


class Influence(Value):
    """An effect on each target; with none named, on the psyker. With no `rounds` it lasts while it is sustained."""

    name: Name
    modifier: Modifier = 0
    bonuses: Annotated[dict[Name, Modifier], Field(max_length=MAX_EFFECTS)] = field(default_factory=dict)
    rounds: Rounds | None = None
    # It ends as its holder's next turn begins.
    fleeting: bool = False


class Power(Value):
    id: Name
    threshold: Annotated[int, Field(ge=1, le=MAX_THRESHOLD)]
    # In Half actions.
    halves: Annotated[int, Field(ge=FREE, le=FULL)] = HALF
    reach: Reach = Reach.SELF
    metres: Count = 0
    # The range is `metres` for each point of Willpower Bonus.
    by_bonus: bool = False
    sustained: bool = False
    discipline: Discipline = Discipline.MINOR_POWERS
    # Whose Willpower test decides it for each target.
    test: Literal["target", "psyker", "opposed"] | None = None
    # It does nothing to the mindless.
    mind: bool = False
    bolt: Bolt | None = None
    healing: Healing | None = None
    influence: Influence | None = None
    mishaps: Annotated[tuple[Mishap, ...], Field(max_length=len(Mishap))] = ()
    # Each extra, the usual choice first, and the excess that buys one.
    overbleed: dict[Extra, Annotated[int, Field(ge=1, le=MAX_THRESHOLD)]] = field(default_factory=dict)


_D10_AND_BONUS = Amount(1, 10, bonus=True)

# fmt: off
_ROWS = (
    Power("chameleon", 7, HALF, sustained=True,
          influence=Influence("chameleon", bonuses={"concealment": 30, "shot_at": -20})),
    Power("distort_vision", 8, FREE,
          influence=Influence("distort_vision", bonuses={"attacked": -30}, rounds=1, fleeting=True)),
    Power("fearful_aura", 7, FULL, sustained=True,
          influence=Influence("fearful_aura", bonuses={"fear": 2}), overbleed={Extra.MORE_FEAR: 10}),
    Power("healer", 7, FULL, Reach.ONE, 10, healing=Healing(Amount(1, 5), crude=True)),
    Power("inflict_pain", 8, HALF, Reach.ONE, 100, sustained=True, test="target", mind=True,
          influence=Influence("wracked", -10), overbleed={Extra.MORE_TARGETS: 10}),
    Power("precognition", 6, HALF, sustained=True,
          influence=Influence("precognition", bonuses={"dodge": 10, "parry": 10})),
    Power("sense_presence", 7, HALF, Reach.AREA, 50, sustained=True, overbleed={Extra.MORE_RANGE: 5}),
    Power("spasm", 7, HALF, Reach.ONE, 50, test="target", mishaps=(Mishap.FALLS, Mishap.FIRES),
          overbleed={Extra.LESS_RESISTANCE: 5, Extra.MORE_TARGETS: 5}),
    Power("unnatural_aim", 8, HALF, influence=Influence("unnatural_aim", rounds=1)),
    Power("weapon_jinx", 8, FULL, Reach.AREA, 50, test="psyker", mishaps=(Mishap.JAMS,),
          overbleed={Extra.MORE_RANGE: 5, Extra.MORE_TARGETS: 5}),
    Power("seal_wounds", 10, HALF, Reach.ONE, 10, discipline=Discipline.BIOMANCY, healing=Healing(_D10_AND_BONUS),
          overbleed={Extra.MORE_HEALING: 5, Extra.MORE_RANGE: 5, Extra.MORE_TARGETS: 5}),
    Power("bio_lightning", 14, HALF, Reach.ONE, 10, discipline=Discipline.BIOMANCY,
          bolt=Bolt(_D10_AND_BONUS, Harm.ENERGY, aimed=False), overbleed={Extra.MORE_BOLTS: 10, Extra.MORE_RANGE: 5}),
    Power("fire_bolt", 11, HALF, Reach.ONE, 100, discipline=Discipline.PYROMANCY,
          bolt=Bolt(Amount(1, 10, 5), Harm.ENERGY), overbleed={Extra.MORE_BOLTS: 5}),
    Power("force_bolt", 13, HALF, Reach.ONE, 10, by_bonus=True, discipline=Discipline.TELEKINETICS,
          bolt=Bolt(_D10_AND_BONUS, Harm.IMPACT), overbleed={Extra.MORE_DAMAGE: 5}),
    Power("terrify", 13, HALF, Reach.SEVERAL, 8, discipline=Discipline.TELEPATHY, test="target", mind=True,
          mishaps=(Mishap.SHOCK,), overbleed={Extra.MORE_SHOCK: 5}),
    Power("compel", 17, HALF, Reach.ONE, 8, discipline=Discipline.TELEPATHY, test="opposed", mind=True,
          influence=Influence("compelled", rounds=1), overbleed={Extra.MORE_WILL: 10}),
)
# fmt: on
POWERS = {power.id: power for power in _ROWS}
DISCIPLINES = {
    discipline.value: tuple(power.id for power in rows)
    for discipline, rows in groupby(_ROWS, key=lambda power: power.discipline)
}
