"""An ordinary word is never a trait, and spends nothing."""

from contextlib import suppress

import pytest

from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.long_runs import mostly_long
from tgbot.games.rolling import grammar
from tgbot.i18n.glossary import everyday
from tgbot.i18n.language import Words
from tgbot.i18n.matching import called, tokens
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear

GRAMMARS = {game: grammar(Words("en"), rules, rules.form.blank) for game, rules in RULESETS.items()}
ROLLS = {
    "vampire": ["7", "wits", "dex+brawl diff 8", "ловкость+драка", "initiative", "2d6"],
    "dark_heresy": ["45", "ag", "inquiry +10", "ловкость", "initiative", "2d6"],
}
PLACES = ["{word} {roll}", "{roll} {word}", "{roll} {word} door"]
SHORT_RUNS = [(PLACES[0], slice(4, 5)), (PLACES[1], slice(1, 2))]
LONG_RUNS = [pytest.param(place, slice(None), marks=pytest.mark.long) for place in PLACES]
# The common words that are part of a trait's name, its listed short form, or a keyword in the manual.
MEANT = {
    "vampire": {"per", "will", "man", "char", "fort", "day", "день", "дом", "сил"},
    "dark_heresy": {"per", "hard", "easy", "легко", "сил", "рук"},
}


def roll(text, game):
    with suppress(Refusal, Unclear):
        return rolls.read(text, GRAMMARS[game]).roll
    return None


def test_each_language_has_a_few_hundred_common_words():
    english = {word for word in everyday("common") if word.isascii()}
    assert min(len(english), len(everyday("common") - english)) > 400
    assert all(tokens(word) == (word,) for word in everyday("common"))


@pytest.mark.parametrize("game", mostly_long(RULESETS))
@pytest.mark.parametrize(("place", "which"), [*mostly_long(reversed(SHORT_RUNS)), *LONG_RUNS])
def test_a_common_word_beside_a_roll_does_not_change_it(game, place, which):
    changed = {
        word
        for text in ROLLS[game][which]
        for expected in [(None, roll(text, game))]
        for word in everyday("common")
        if roll(place.format(word=word, roll=text), game) not in expected
    }
    assert changed - MEANT[game] == set()


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "short_forms"),
    [
        ("vampire", {"per", "will", "man", "char", "fort", "дом", "сил"}),
        ("dark_heresy", {"per", "will", "с", "сил"}),
    ],
)
def test_a_common_word_is_a_term_only_if_it_is_listed(game, short_forms):
    assert {word for word in everyday("common") if roll(word, game) or roll(f"int+{word}", game)} == short_forms


@pytest.mark.parametrize(
    ("game", "text", "option"),
    [
        ("vampire", "sta+for", "Fortitude"),
        ("vampire", "will dodge", "Willpower"),
        ("vampire", "dex+ste", "Stealth"),
        ("dark_heresy", "с разбега", "Strength"),
    ],
)
def test_what_may_be_a_trait_is_asked_about(game, text, option):
    with pytest.raises(Unclear) as unclear:
        rolls.read(text, GRAMMARS[game])
    assert unclear.value.options == [option]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("red", ["Nadezhda the Red"]),
        ("nad", ["Nadezhda the Red"]),
        ("the red", ["Nadezhda the Red"]),
        ("th", ["Theo"]),
        ("ann", ["Ann Lee"]),
        ("анне", ["Анна"]),
        ("культиста 2", ["Культист 2"]),
        ("the", []),
        ("de", []),
        ("mary", []),
        ("александра", []),
    ],
)
def test_whom_a_name_surely_means(typed, meant):
    names = "Nadezhda the Red", "Theo", "Mark de Vere", "Ann Lee", "Annabel", "Анна", "Александр", "Культист 2"
    assert called(typed, {name: [name] for name in names}) == meant
