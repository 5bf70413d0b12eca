import tomllib
from pathlib import Path

import pytest

from core.dark_heresy.combat.criticals import CRITICALS

LOCALES = Path(__file__).parents[3] / "locales"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_critical_effect_has_words_of_its_own(language):
    text = (LOCALES / language / "dark_heresy.toml").read_text(encoding="utf-8")
    names = tomllib.loads(text)["names"]
    words = [
        names[f"{harm}_{part}_{number}"]
        for (harm, part), rows in CRITICALS.items()
        for number in range(1, len(rows) + 1)
    ]
    assert len(set(words)) == 160
    assert [line for line in words if not 0 < len(line) <= 60 or "|" in line] == []
