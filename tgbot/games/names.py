"""What people may call a game or a combatant."""

from collections.abc import Iterable

from core.fight.contract import AnyRuleset
from core.fight.state import AnyCombatant
from core.rulesets import RULESETS
from tgbot.i18n.glossary import spellings
from tgbot.i18n.matching import Vocabulary


def game_names() -> Vocabulary[str]:
    return {game: spellings(game, game) for game in RULESETS}


def combatant_names(rules: AnyRuleset, combatants: Iterable[AnyCombatant]) -> Vocabulary[str]:
    """An NPC made from a template answers to that template's name in every language."""
    templates = [spellings(rules.id, key) for key in (*rules.form.templates, *rules.form.ready_made)]
    known = {}
    for who in combatants:
        stem = who.name.rstrip("0123456789")
        same = next((names for names in templates if stem.strip().lower() in map(str.lower, names)), ())
        known[who.name] = [who.name, *(f"{name} {who.name[len(stem) :]}" for name in same)]
    return known
