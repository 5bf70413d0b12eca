"""What people may call a game or a combatant."""

from collections.abc import Iterable

from core.fight import groups
from core.fight.contract import AnyRuleset
from core.fight.state import AnyCombatant
from core.rulesets import RULESETS
from tgbot.i18n.glossary import LANGUAGES, spellings, table
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Vocabulary
from tgbot.kit import Request
from tgbot.parsing.arguments import Name


def game_names() -> Vocabulary[str]:
    return {game: spellings(game, game) for game in RULESETS}


def game_argument(request: Request) -> Name[str]:
    return Name(game_names(), lambda game: request.words.about(game).name(game))


def character_names(_: Words) -> tuple[str, ...]:
    """On offer to whoever has not thought of one."""
    return table(_.language, _.game, "menu")["character_names"]


def template_name(_: Words, key: str, combatants: Iterable[AnyCombatant]) -> str:
    """Reinforcements are called as those already in the fight are, though the table has changed its language."""
    titles = {Words(language, _.game).title(key) for language in LANGUAGES}
    in_use = (who.group or groups.stem(who.name) for who in combatants if who.npc)
    return next((name for name in in_use if name in titles), _.title(key))


def combatant_names(rules: AnyRuleset, combatants: Iterable[AnyCombatant]) -> Vocabulary[str]:
    """An NPC made from a template answers to that template's name in every language."""
    templates = [spellings(rules.id, key) for key in (*rules.form.templates, *rules.form.ready_made)]
    known = {}
    for who in combatants:
        stem = who.name.rstrip("0123456789")
        same = next((names for names in templates if stem.strip().lower() in map(str.lower, names)), ())
        known[who.name] = [who.name, *(f"{name} {who.name[len(stem) :]}" for name in same)]
    return known
