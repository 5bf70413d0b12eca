"""One sheet for each kind of fault seen in publicly posted sheets. The values are model-labelled."""

import json
from pathlib import Path

import pytest

from core.refusal import Refusal
from tests.tgbot.parsing.test_hard_samples import holds, values
from tgbot.games.importing import looks_like_a_sheet, read_file

FOLDER = Path(__file__).parents[2] / "samples" / "wild"
SAMPLES = sorted(path for path in FOLDER.glob("*") if path.suffix != ".json")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_wild_sample_has_its_expected_values_or_is_refused(path):
    if path.name == "blank-form.pdf":
        with pytest.raises(Refusal):
            read_file(path.read_bytes())
        return
    expected = json.loads((FOLDER / f"{path.name.partition('.')[0]}.expected.json").read_bytes())
    read = values(read_file(path.read_bytes())[0])
    assert holds(read, expected), read
    if path.name.endswith(".paste.txt"):
        assert looks_like_a_sheet(path.read_text(encoding="utf-8"))
