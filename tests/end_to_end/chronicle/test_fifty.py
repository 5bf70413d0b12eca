"""Lists of names at a table of fifty."""

import re

import pytest

from core.rulesets import RULESETS
from tests.end_to_end.fights.test_long_lists import turn_page
from tests.scenes import scene
from tgbot.i18n.folding import spare
from tgbot.services import characters
from tgbot.services.seating import parties
from tgbot.storage.models import Person, Table

GUESTS = range(1, 49)


@scene
def crowd(coterie, stage):
    table, sheet = Table.get(chat_id=coterie.group.id), RULESETS["vampire"].form.blank
    for number in GUESTS:
        guest = stage.person(f"Player {number}")
        stage.people.join(guest.user, coterie.group.stored)
        person = Person.create(id=guest.id, name=guest.name, language="en")
        parties.remember_character(table, person, characters.create(person, "vampire", f"Guest {number}", sheet))
    return coterie


@pytest.mark.parametrize(
    "way",
    [
        ("/xp",),
        ("/rest week",),
        ("/scene",),
        ("/give",),
        ("/away",),
        ("/sheets",),
        ("/party", "GM", "Approve"),
        ("/note Irina: the harpy", "Reveal"),
    ],
    ids=lambda way: way[0],
)
def test_the_pages_hold_every_name_and_fit_a_phone(crowd, way):
    gm, (command, *labels) = crowd.gm, way
    gm.says(command, gm.private)
    for label in labels:
        gm.taps(label)
    first, seen = gm.private.card.buttons, set()
    for _ in GUESTS:
        card = gm.private.card
        assert spare(card.html.partition("<blockquote")[0].splitlines(), card.rows) >= 0
        seen |= {int(found[1]) for each in card.buttons if (found := re.search(r"Guest (\d+)", each))}
        turn_page(gm, gm.private)
        if gm.private.card.buttons == first:
            break
    assert seen == set(GUESTS)


@pytest.mark.parametrize("command", ["/blood all", "/xp all 1", "/count"])
def test_an_answer_about_everyone_folds(crowd, command):
    gm, group = crowd.gm, crowd.group
    gm.says("/count all money 5", group)
    gm.says(command)
    assert "Guest 48" in group.last.text
    assert spare(group.last.html.partition("<blockquote")[0].splitlines(), group.last.rows) >= 0
