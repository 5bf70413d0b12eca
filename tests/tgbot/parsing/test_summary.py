"""The bot reads its own sheet message back, copied as plain text."""

import html
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.long_runs import mostly_long
from tests.one_sheet import read_text
from tests.random_play import random_sheet
from tgbot.games.importing import looks_like_a_sheet
from tgbot.i18n.language import Words
from tgbot.table.sheet_card import summary

OWN_WORDS = ("Old debt", "Сила духа", "Glock 17", "Ally (Tom, 2)", "<b> & Co")
# These are not shown.
UNSEEN = ("reactions",)


def varied(rules, random):
    form, sheet = rules.form, random_sheet(rules, random)
    for key in random.sample(form.fields, 25):
        sheet = form.set(sheet, key, random.choice(form.usual(sheet, key) or OWN_WORDS))
    for key, ratings in form.lists.items():
        for name in random.sample(OWN_WORDS, random.randrange(3)):
            sheet = form.set_listed(sheet, key, name, random.choice(ratings or [1]))
    for trait in form.specialty_from:
        with suppress(Refusal):
            sheet = form.set_specialty(sheet, trait, random.choice(("", "", "alleys", "ножи, вилки")))
    # Lowering a limit may have left a rating above it.
    for key in form.fields:
        if isinstance(value := form.value(sheet, key), int):
            sheet = form.assign(sheet, key, min(value, max(form.choices(sheet, key))))
    return replace(sheet, extras={random.choice(OWN_WORDS): random.randint(1, 5)})


def copied(words, name, sheet):
    return html.unescape(re.sub(r"<[^>]*>", "", "\n".join(summary(words, name, sheet))))


@pytest.mark.parametrize("language", mostly_long(["en", "ru"]))
@pytest.mark.parametrize("game", mostly_long(RULESETS))
def test_whatever_is_shown_comes_back_equal_or_is_listed(game, language):
    rules, words = RULESETS[game], Words(language, game)
    for seed in range(60):
        random = Random(seed)
        sheet, name = varied(rules, random), random.choice(OWN_WORDS)
        text = copied(words, name, sheet)
        imported = read_text(text)
        assert looks_like_a_sheet(text)
        assert (imported.ruleset, imported.name) == (game, name)
        doubted = {doubt.key for doubt in imported.doubts}
        hidden = () if getattr(sheet, "vampire", True) else ("clan", "generation")
        for change in rules.form.changes(sheet, imported.sheet):
            if change.item:
                listed = any(words.name(change.key) in line for line in imported.unread)
                assert change.new < change.old and listed, (seed, change, text)
            else:
                assert change.key in (*UNSEEN, *hidden, *doubted), (seed, change, text)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", RULESETS)
def test_a_ready_made_character_gives_the_same_message_again(game, language):
    words = Words(language, game)
    for sheet in RULESETS[game].form.ready_made.values():
        text = copied(words, "Anna", sheet)
        imported = read_text(text + "\nBrawl 5")
        assert copied(words, imported.name, imported.sheet) == text
        assert "Brawl 5" in imported.unread
