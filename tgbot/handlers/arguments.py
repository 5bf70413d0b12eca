"""Forgiving arguments. One that stays unclear gets buttons, which run the command again."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from telegram import User

from core.fight.contract import AnyRuleset
from core.fight.state import AnyCombatant
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.handlers import cards
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.handlers.wiring import Action
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Words
from tgbot.i18n.markup import clip
from tgbot.i18n.matching import Vocabulary, matches, vocabulary
from tgbot.kit.screens import Screen, Verb, button, grid
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied

K = TypeVar("K")
_MOST_CHOICES = 50
# These mean the fight as it stood when they were typed, so their buttons go out of date with it.
_OF_THE_MOMENT = ("attack", "begin", "damage", "effect", "end", "heal", "next", "npc", "undo")


class Unclear(Exception):
    """`options` are what could stand in place of `word`; `fitting` says whether they resemble it."""

    def __init__(self, word: str, options: list[str], *, fitting: bool) -> None:
        super().__init__(word)
        self.word = word
        self.options = options[:_MOST_CHOICES]
        self.fitting = fitting


def pick(word: str, known: Vocabulary[K], label: Callable[[K], str], offered: Iterable[K] | None = None) -> K:
    found = matches(word, known)
    if len(found) != 1:
        options = found or (known if offered is None else offered)
        raise Unclear(word, [label(key) for key in options], fitting=bool(found))
    return found[0]


def pick_key(_: Words, word: str, keys: Iterable[str]) -> str:
    return pick(word, vocabulary(_.game, keys), _.name)


def games() -> Vocabulary[str]:
    return {game: spellings(game, game) for game in RULESETS}


def pick_game(_: Words, word: str) -> str:
    return pick(word, games(), lambda game: _.about(game).name(game))


def combatant_names(rules: AnyRuleset, combatants: Iterable[AnyCombatant]) -> Vocabulary[str]:
    """An NPC made from a template answers to that template's name in every language."""
    templates = [spellings(rules.id, key) for key in (*rules.form.templates, *rules.form.ready_made)]
    known = {}
    for who in combatants:
        stem = who.name.rstrip("0123456789")
        same = next((names for names in templates if stem.strip().lower() in map(str.lower, names)), ())
        known[who.name] = [who.name, *(f"{name} {who.name[len(stem) :]}" for name in same)]
    return known


def amount(text: str, low: int, high: int) -> int:
    require(len(text) < 7 and low <= int(text) <= high, Unreadable.AMOUNT, low=low, high=high)
    return int(text)


def _moment(visit: Visit) -> list[int] | None:
    game = visit.command in _OF_THE_MOMENT and visit.latest
    return [game.row.id, game.row.version] if game else None


def _offer(visit: Visit, screen: Screen, alternatives: list[str]) -> None:
    draft: dict[str, object] = {"command": visit.command, "alternatives": alternatives, "below": visit.below}
    draft["moment"] = _moment(visit)
    if visit.command == "gm" and visit.replied_to:
        draft["replied_to"] = visit.replied_to.to_dict()
    visit.offer(screen, Place.CHOICE, draft=draft, owner=visit.sender)


def ask_which(visit: Visit, unclear: Unclear) -> None:
    _, word = visit.words, unclear.word
    if not word:
        question = _("Which one?") if unclear.options else _("There is nothing to choose from.")
    elif unclear.fitting:
        question = _("Which one do you mean by “{word}”?", word=clip(word, 64))
    else:
        question = _("I found nothing like “{word}” here.", word=clip(word, 64))
    if not unclear.options:
        return visit.respond(question)
    head, _word, tail = visit.args.rpartition(word) if word else ("", "", visit.args)
    buttons = (button(option, Verb.CHOOSE, at) for at, option in enumerate(unclear.options))
    alternatives = [" ".join(f"{head} {option} {tail}".split()) for option in unclear.options]
    return _offer(visit, Screen([question], grid(buttons, most=3)), alternatives)


def ask_who(visit: Visit) -> None:
    """A tap carries the real person, so an anonymous administrator's command waits for one."""
    _ = visit.words
    lines = [_("You are writing anonymously. Tap the button, so that I know who you are.")]
    _offer(visit, Screen(lines, [[button(_("I am the GM"), Verb.CHOOSE, 0)]]), [visit.args])


def chosen(commands: Mapping[str, Action]) -> Action:
    def run_again(visit: Visit) -> None:
        draft = visit.card.draft
        visit.command, visit.args, visit.below = draft["command"], visit.item(draft["alternatives"]), draft["below"]
        require(draft["moment"] == _moment(visit), Denied.OLD_BUTTON)
        if "replied_to" in draft:
            visit.replied_to = User.de_json(draft["replied_to"])
        cards.withdraw(visit.card)
        commands[visit.command](visit)

    return run_again
