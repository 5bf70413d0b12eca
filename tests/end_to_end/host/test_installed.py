"""All that needs a font, a dictionary, a style sheet or a worker. `ROUNDKEEPER_UNDER_TEST` tries an installed bot."""

import re
from io import BytesIO

import pytest
from PIL import Image

from tests.documents import saved, word
from tests.harness import until

pytestmark = pytest.mark.long


def test_the_command_imports_draws_fights_forecasts_searches_and_exports(host):
    def file_for(person, label=None):
        """A tap that starts slow work is answered only when that is done, so the file is all that is waited for."""
        if label:
            card = person.chat.card
            host.stage.people.tap(person.user, card.stored, card.button(label).callback_data)
        # Workers give way to every other process, such as other tests.
        host.wait(until(lambda: person.chat.last.document, within=300))
        return person.chat.last.document.data

    host.starts()
    gm, anna = host.stage.person("Greg"), host.stage.person("Ann")
    anna.sends_file("anna.docx", saved(word("Name: Анна", "Strength 4, Dexterity 4, Stamina 3", "Brawl 4")))
    host.waits_for(lambda: anna.private.last.button("Save"))
    anna.taps("Save")
    assert Image.open(BytesIO(file_for(anna, "Picture"))).width > 1000

    gm.says("/start")
    gm.adds_bot(group := host.stage.group(gm, anna))
    gm.says("/fight vampire")
    anna.taps("Join", group)
    gm.says("/npc thug")
    gm.says("/forecast")
    gm.opens(gm.private)
    assert Image.open(BytesIO(file_for(gm))).format == "PNG"
    assert re.match(r"Forecast · \d+ runs", gm.private.last.text)

    for command in "/auto анна, thug", "/begin", "/end", "/clue следы у замка":
        gm.says(command, group)
    assert "The fight is over" in group.text
    assert "следы у замка" in host.asks(anna, "/journal замок").text
    assert "/give" in host.asks(anna, "/help передать деньги").text.replace("\u2060", "")
    gm.says("/journal", group)
    assert "🎲" in file_for(gm, "Export").decode()
    host.stops()
    assert "ERROR" not in host.bot.log
