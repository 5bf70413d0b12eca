"""Every part of a sheet: typed, shown on one screen, and carried through a file."""

from dataclasses import fields, replace
from math import ceil

import pytest

from core.chronicle.checks import Check
from core.dark_heresy.checks.checks import initiative_sum, lacks_training
from core.dark_heresy.checks.d100 import target_number
from core.fight.state import PARTY, Combatant
from core.fight.sums import total
from core.rulesets import RULESETS
from tests.full_sheets import TYPED, full_sheet, typed
from tests.one_sheet import read_file
from tgbot.i18n.language import Words
from tgbot.i18n.markup import bold, expandable, fits, pages, plain
from tgbot.parsing.sheet_file import write
from tgbot.table.sheet_card import summary

VAMPIRE, DARK_HERESY = RULESETS["vampire"], RULESETS["dark_heresy"]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_field_survives_a_file(rules):
    form, sheet = rules.form, full_sheet(rules)
    unset = {each.name for each in fields(sheet) if getattr(sheet, each.name) == getattr(form.blank, each.name)}
    assert unset == {"stance", "cover", "unrevealed"}, "Only a fight or a secret check sets these."
    assert read_file(write(rules, "Анна", sheet)).sheet == sheet


@pytest.mark.parametrize("game", RULESETS)
def test_a_veterans_summary_fits_a_phone(stage, game):
    anna = stage.person("Анна", "ru")
    anna.says(f"/new {game} Анна")
    for line in TYPED[game].splitlines():
        anna.says(line.strip())
        assert anna.private.last.text.startswith("✓")
    anna.says("/sheet")
    card = anna.private.card
    quote = summary(Words("ru", game), "", typed(RULESETS[game], TYPED[game]))[-1]
    shown = [line for line in card.text.splitlines() if not line or " ".join(line.split()) not in plain(quote)]
    folded_quote = 3
    assert sum(max(ceil(len(line) / 36), 1) for line in shown) + folded_quote + len(card.rows) <= 25


def test_a_list_under_a_heading_takes_the_rest_of_its_line():
    sheet = typed(VAMPIRE, TYPED["vampire"])
    assert (sheet.merits, sheet.flaws) == ({"Эйдетическая память": 2, "Железная воля": 3}, {"Кошмары": 1})
    assert (sheet.belongings, sheet.concept) == (("перстень", "нож", "3 свечи"), "усталый князь, бывший врач")
    assert typed(VAMPIRE, "-вещь нож, убери сир", sheet) == replace(sheet, belongings=("перстень", "3 свечи"), sire="")


def test_a_free_named_background_is_the_background():
    old = replace(VAMPIRE.form.blank, extras={"Стадо": 2, "Contacts": 1, "Haven": 3})
    shown = plain(summary(Words("en", "vampire"), "Ada", old)[-1])
    assert "Backgrounds: Contacts ●, Herd ●● " in shown.replace("\xa0", " ")
    assert ("Стадо" in shown, shown.count("Contacts")) == (False, 1)
    new = typed(VAMPIRE, "herd +1", old)
    assert (new["herd"], new.extras) == (3, {"Contacts": 1, "Haven": 3})


def test_new_ratings_are_watched_and_can_be_taken_back():
    form, before = VAMPIRE.form, typed(VAMPIRE, "merit Luck 3, herd 1")
    after = typed(VAMPIRE, "merit Luck 1, flaw Lame 3, herd 4, sire Ada, belongings: rope", before)
    changes = form.rating_changes(before, after)
    assert {each.key for each in changes} == {"merits", "flaws", "herd"}
    for change in changes:
        after = form.reverted(after, change)
    assert after == replace(before, sire="Ada", belongings=("rope",))


def test_texts_are_set_by_taps_and_a_path_is_rolled(stage, dice):
    anna = stage.person("Anna", "en")
    anna.says("/new vampire Anna")
    for label in "Clan", "Nature", "Bravo", "Concept":
        anna.taps(label)
    anna.says("<cop>, retired")
    anna.taps("Path")
    anna.says("Path of Night 6")
    anna.taps("Back")
    assert "Nature: Bravo\nConcept: <cop>, retired\nPath: Path of Night" in anna.private.card.text
    anna.says("/roll path")
    assert "Humanity 6" in anna.private.last.text


def test_a_home_world_counts_in_tests():
    hiver, imperial = typed(DARK_HERESY, "hive world, survival"), typed(DARK_HERESY, "imperial world")
    assert total(initiative_sum(hiver)) == 4
    assert total(target_number(Combatant(0, "", PARTY, False, hiver), "survival")) == 20
    assert [lacks_training(each, Check(number=0, traits=("tech_use",))) for each in (hiver, imperial)] == [False, True]
    lore = (Check(number=0, traits=("common_lore",), subtype=topic) for topic in ("war", "underworld"))
    assert [lacks_training(imperial, each) for each in lore] == [False, True]


def test_a_long_quote_is_divided_between_messages():
    sent = pages(["Ada", expandable(bold(f"<{n}> " + "x" * 90) for n in range(120))])
    assert all(fits([page]) and page.count("<blockquote") == page.count("</blockquote>") for page in sent)
    assert sum(page.count("x" * 90) for page in sent) == 120
