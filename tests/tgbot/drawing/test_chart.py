"""A forecast's figures, caption and chart."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from core.auto.forecast import MAX_ROUNDS, Forecast
from core.fight.engine import new_fight
from core.fight.state import MAX_COMBATANTS, SIDES, Combatant
from core.rulesets import RULESETS
from tests.core.test_forecast import brawler, fight_of, forecast, horror
from tgbot.drawing import canvas, work
from tgbot.features.fights import forecast_report
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Words
from tgbot.i18n.markup import plain

RULES = RULESETS["vampire"]


def foreseen(names, runs=1000):
    sheet = RULES.form.templates["thug"]
    everyone = tuple(Combatant(at, name, SIDES[at % 3], True, sheet) for at, name in enumerate(names))
    wins, rounds = dict(zip(SIDES, (0.712, 0.281, 0.0), strict=True)), {3: runs - runs // 5, MAX_ROUNDS: runs // 5}
    found = Forecast(runs, wins, 0.007, rounds, dict.fromkeys(names, 1.0), dict.fromkeys(names, 0.31))
    return replace(new_fight(RULES, {}), combatants=everyone), found


@pytest.mark.parametrize(
    ("runs", "share", "of_a_side", "of_a_character"),
    [
        (1000, 0, "<1%", "<1%"),
        (1000, 0.004, "<1%", "<1%"),
        (1000, 0.006, "1% ± 1", "1%"),
        (1000, 0.994, "99% ± 1", "99%"),
        (1000, 0.996, ">99%", ">99%"),
        (1000, 1, ">99%", ">99%"),
        (20, 0, "<17%", "<5%"),
        (20, 1, ">83%", ">95%"),
    ],
)
def test_nothing_is_called_impossible_or_certain(runs, share, of_a_side, of_a_character):
    fight, found = foreseen(["Anna"], runs)
    chart = forecast_report.chart(
        Words("en", RULES.id), fight, replace(found, wins={"party": share}, dies={"Anna": share})
    )
    assert (chart.outcomes[0].chance.figure, chart.risks[0].dies.figure) == (of_a_side, of_a_character)


def test_the_caption_has_every_figure():
    caption = forecast_report.caption(Words("en", RULES.id), RULES, *foreseen(["<b>Anna"]))
    assert [plain(type(caption)(line)) for line in caption.splitlines() if line][:-1] == [
        "Forecast · 1000 runs",
        "Chance to win",
        "Players: 71% ± 3",
        "Enemies: 28% ± 3",
        "Third side: <1%",
        "Undecided: 1% ± 1",
        "Rounds to play: usually 3; a run is stopped at 50",
        "Falls · dies",
        "<b>Anna: >99% · 31%",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [3, MAX_COMBATANTS])
def test_long_names_fit_the_caption_and_stay_apart_on_the_chart(language, count, monkeypatch):
    _, shown = Words(language, RULES.id), foreseen([f"{'Щ🦇' * 30} {number}" for number in range(count)])
    caption = forecast_report.caption(_, RULES, *shown)
    assert len(caption.striptags().encode("utf-16-le")) <= 2 * 1024
    assert (f"{count - caption.count('31%')} " in caption.splitlines()[-3]) == (count == MAX_COMBATANTS)

    boxes, write = [], canvas.Canvas.text

    def text(self, at, words, font, colour=canvas.INK, anchor="la"):
        boxes.append(self._pen.textbbox(at, words, font.face, anchor))
        write(self, at, words, font, colour, anchor)

    monkeypatch.setattr(canvas.Canvas, "text", text)
    width, height = Image.open(BytesIO(work.draw_chart(forecast_report.chart(_, *shown)))).size
    assert height < 2880
    assert len(boxes) > 3 * count
    for at, (left, top, right, bottom) in enumerate(boxes):
        assert 0 < left < right < width
        assert bottom < height
        assert not [
            each for each in boxes[:at] if each[0] < right and left < each[2] and each[1] < bottom and top < each[3]
        ]


def assumed(rules, fight):
    _, found = Words("en", rules.id), forecast(rules, fight, 1)
    last = forecast_report.text(_, rules, fight, found)[-1]
    assert forecast_report.caption(_, rules, fight, found).endswith(last)
    return plain(last)


@pytest.mark.parametrize(
    ("places", "ground"),
    [
        ({}, "No distances are set, so everyone starts within reach."),
        ({"B": 1, "C": 1, "Dead": 9}, "Everyone starts within reach of an enemy."),
        ({"B": 30, "C": -30, "Dead": 9}, "The sides start 30 m apart."),
        ({"B": 12, "C": 80}, "The sides start 12 to 80 m apart."),
    ],
)
def test_the_first_assumption_is_where_everyone_stands(places, ground):
    enemies = brawler("B", "enemies"), brawler("C", "enemies"), brawler("Dead", "enemies", dead=True)
    steps = [{"do": "place", "at": places}] if places else []
    said = assumed(*fight_of("vampire", brawler("A", "party"), *enemies, steps=steps))
    assert said.startswith(f"{ground} Everyone makes plain attacks")
    assert said.endswith("Players' characters use no fangs.")


def test_fear_is_named_only_where_somebody_has_it_to_face():
    rules, fight = fight_of("dark_heresy", brawler("A", "party"), horror(2))
    assert "Fear is tested first." in assumed(rules, fight)
    assert "Fear is not tested" in assumed(rules, replace(fight, revision=1))
    assert "Fear" not in assumed(*fight_of("dark_heresy", brawler("A", "party", talents=["fearless"]), horror(2)))
