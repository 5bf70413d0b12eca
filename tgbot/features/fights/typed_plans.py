"""What follows /plan: whether it is an attack, a power or a move, and the plan's switches."""

import re
from collections.abc import Callable
from enum import StrEnum, auto

from tgbot.features.fights.typed_attacks import settings_of
from tgbot.features.fights.typed_moves import move_keywords
from tgbot.games.names import combatant_names
from tgbot.i18n.glossary import LANGUAGES, SHARED, spellings
from tgbot.i18n.language import Words
from tgbot.i18n.markup import clip
from tgbot.i18n.matching import beginning, called, exactly, nearly, vocabulary
from tgbot.kit import Request
from tgbot.table.fight_card.plan_lines import SWITCHES
from tgbot.table.fight_card.states import audience

_LONGEST_NAME = 8
# A shorter beginning, such as "to", is not taken for a power's.
_SHORTEST_BEGINNING = 3
# Metres and modifiers may come first in any kind of plan.
_LEADING_NUMBERS = re.compile(r"\A(?:[+−–-]?\d+ ?[mм]?,? )+")


class Kind(StrEnum):
    """Each is the command whose words the plan takes."""

    ATTACK = auto()
    USE = auto()
    MOVE = auto()


def take_switches(args: str) -> tuple[dict[str, str], str]:
    """The switches that stand anywhere before the narration, each as it was typed, and the rest."""
    line, mark, comment = f" {args} ".partition(" # ")
    found = {}
    for name, label in SWITCHES.items():
        spelt = "|".join(re.escape(Words(language).say(label)) for language in LANGUAGES)
        if typed := re.search(rf"(?<= )({spelt})[,.]? ", line, re.IGNORECASE):
            found[name], line = typed[1], line.replace(f" {typed[0]}", " ")
    return found, f"{line.rstrip(', ')}{mark}{comment}".strip()


def _meant(request: Request, words: list[str]) -> list[Kind]:
    """The kinds that account for the most words at the start."""
    rules, who, sees = request.fight.rules, request.fight.actor, audience(request).sees(request.fight.actor)
    names, settings = combatant_names(rules, request.fight.state.combatants), settings_of(rules.id)
    disciplines = rules.powers.disciplines
    catalogue = vocabulary(rules.id, (*disciplines, *(each for listed in disciplines.values() for each in listed)))
    # No answer may tell which powers a secret NPC has.
    held = vocabulary(rules.id, rules.powers.held(who.sheet)) if sees else {}
    moves = move_keywords(request).known
    fits: dict[Kind, Callable[[str], object]] = {
        # A whole word of a move, such as "to", is not the beginning of Tom.
        Kind.ATTACK: lambda text: (exactly if exactly(text, moves) else called)(text, names) or exactly(text, settings),
        Kind.USE: lambda text: (
            len(text) >= _SHORTEST_BEGINNING and beginning(text, held) if sees else exactly(text, catalogue)
        ),
        Kind.MOVE: lambda text: exactly(text, moves) and not exactly(text, settings),
    }
    starts = [" ".join(words[:end]) for end in range(min(len(words), _LONGEST_NAME), 0, -1)]
    for text in starts:
        if kinds := [kind for kind, fit in fits.items() if fit(text)]:
            return kinds
    # A typo in a power, or one that is not held, is best answered as a power.
    like_a_power = any(nearly(text, held) or exactly(text, catalogue) for text in starts)
    return [Kind.USE if like_a_power and not nearly(words[0], names) else Kind.ATTACK]


def take_kind(request: Request, args: str) -> tuple[Kind, str]:
    """The kind of plan, and the arguments without the command's word if they begin with one."""
    _ = request.words
    first, _space, rest = args.partition(" ")
    if said := exactly(first, {kind: spellings(SHARED, f"plan_{kind}")[1:] for kind in Kind}):
        return said[0], rest
    words = _LEADING_NUMBERS.sub("", f" {args} ".partition(" # ")[0].strip()).split()
    kinds = _meant(request, words)
    if not kinds[1:]:
        return kinds[0], args
    labels = {Kind.ATTACK: _("⚔️ An attack"), Kind.USE: _("✨ A power"), Kind.MOVE: _("👣 A move")}
    question = _("Which one do you mean by “{word}”?", word=clip(words[0], 64))
    return Kind(request.ask("kind", question, {kind: labels[kind] for kind in kinds})), args
