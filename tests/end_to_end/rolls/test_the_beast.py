"""Named checks at a Vampire table."""

import pytest

from core.chronicle.checks import Check
from core.rulesets import RULESETS
from tgbot.games.rolling import grammar
from tgbot.i18n.language import Words
from tgbot.parsing.rolls import TypedRoll, read
from tgbot.table.roll_lines import spelled


def lines(message):
    return [line for line in message.text.splitlines() if line]


def test_a_night_of_hunger_sin_and_frenzy(coterie, dice):
    group, gm, anna = coterie.group, coterie.gm, coterie.anna
    anna.says("clan brujah, self-control 3, conscience 3, humanity 7, Стадо 1, blood 3, bond Lucien 2", anna.private)
    gm.says("/party", group)
    assert "hungry" in lines(group.last)[1]

    dice.next("check", 4, 2, 2, 8, 2, 2)
    anna.says("/roll охота в трущобах", group)
    assert "Wits 2 + Streetwise 0 + Herd 1 = 3 dice · difficulty 4" in lines(group.last)
    assert lines(group.last)[-1].endswith("Blood 3 → 5.")

    gm.says("/ask all degeneration theft", group)
    assert "costs a dot of Humanity" in lines(group.last)[1]
    assert lines(group.last)[-1].startswith("Boris · Conscience: this check needs it")
    dice.next("check", 1, 2, 2)
    anna.taps("🎲 Roll", group)
    assert lines(group.last)[2:4] == ["🥀 Anna · Humanity 7 → 6", "🥀 Anna · Conscience 3 → 2"]
    anna.says("derangement paranoia", anna.private)
    anna.taps("Blood, wounds", anna.private)
    anna.taps("Blood bonds")
    anna.taps("Derangements")
    anna.taps("paranoia")

    gm.says("/contest Anna frenzy vs Boris wits", group)
    assert "fits no contest" in group.last.text
    gm.says("/roll elder: degeneration 9", group)
    assert "Humanity" not in group.last.text

    gm.says("/fight", group)
    for each in anna, coterie.boris:
        each.says("/join", group)
    dice.next("initiative:Anna", 10)
    dice.next("initiative:Boris", 1)
    gm.taps("Start", group)
    gm.says("/ask Anna", group)
    for label in "Checks", "Frenzy", "Taunt", "Roll the rest":
        dice.next("check", *(5, 5, 5) * (label == "Roll the rest"))
        gm.taps(label, group)
    assert "Anna is in frenzy" in group.transcript()
    anna.taps("Control", group)
    assert "Anna is in control for this turn" in group.transcript()
    gm.says("/wp all full", group)
    assert "Anna · Willpower 4 → 5" in group.transcript()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_named_check_reads_back_as_the_buttons_write_it(language):
    rules, _ = RULESETS["vampire"], Words(language, "vampire")
    known = grammar(_, rules, rules.form.blank)
    for name in rules.checks.named:
        kinds = (Check((name,), 0, subtype=each) for each in known.subtypes.get(name, ()))
        ratings = (Check((name,), 0, rating=each) for each in rules.checks.rated.get(name, ()))
        for check in Check((name,), -1, 7), *kinds, *ratings:
            assert read(spelled(_, TypedRoll(check)), known) == TypedRoll(check)
