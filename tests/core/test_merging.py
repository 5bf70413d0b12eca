from dataclasses import replace

import pytest

from core.rulesets import RULESETS
from core.sheet.merging import Clash, carry
from core.sheet.sheet import Effect

FORM = RULESETS["vampire"].form
BLANK = FORM.blank
CHANGES = {
    "strength": lambda sheet, n: FORM.set(sheet, "strength", 1 + n),
    "wits": lambda sheet, n: FORM.set(sheet, "wits", 1 + n),
    "blood": lambda sheet, n: FORM.set(sheet, "blood", n),
    "xp": lambda sheet, n: FORM.set(sheet, "xp", n),
    "lethal": lambda sheet, n: FORM.set(sheet, "lethal", n),
    "": lambda sheet, n: replace(sheet, notes="?" * n),
    "cursed": lambda sheet, n: replace(sheet, effects=(*without(sheet, "cursed"), Effect("cursed", n))),
    "drunk": lambda sheet, n: replace(sheet, effects=(*without(sheet, "drunk"), Effect("drunk", n))),
}


def without(sheet, name):
    return (each for each in sheet.effects if each.name != name)


@pytest.mark.parametrize(("first", "second"), [(one, other) for one in CHANGES for other in CHANGES if one != other])
def test_a_change_is_taken_back_from_under_another(first, second):
    changed = CHANGES[first](BLANK, 1)
    assert carry(FORM, changed, BLANK, CHANGES[second](changed, 2)) == CHANGES[second](BLANK, 2)


@pytest.mark.parametrize("field", CHANGES)
def test_a_field_that_has_changed_again_is_named(field):
    changed = CHANGES[field](BLANK, 1)
    with pytest.raises(Clash) as clash:
        carry(FORM, changed, BLANK, CHANGES[field](changed, 2))
    assert clash.value.key == field


def test_weapons_are_fields_of_their_own():
    armed = FORM.give(BLANK, "weapons", "pistol")
    assert carry(FORM, armed, BLANK, FORM.give(armed, "weapons", "knife")) == FORM.give(BLANK, "weapons", "knife")


def test_blood_is_not_given_back_into_a_smaller_pool():
    full = FORM.set(BLANK, "generation", 8)
    spent = FORM.set(full, "blood", 4)
    with pytest.raises(Clash, match="blood"):
        carry(FORM, spent, full, FORM.set(spent, "generation", 13))
