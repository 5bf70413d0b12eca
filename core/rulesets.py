"""The games that can be played."""

from core.dark_heresy.ruleset import DarkHeresy
from core.fight.contract import AnyRuleset
from core.vampire.ruleset import Vampire

RULESETS: dict[str, AnyRuleset] = {rules.id: rules for rules in (Vampire(), DarkHeresy())}
