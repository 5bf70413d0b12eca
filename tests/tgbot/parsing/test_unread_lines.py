"""Nothing is both listed as not read and saved."""

import re

import pytest

from tests.long_runs import mostly_long
from tests.tgbot.parsing.test_saved_samples import SAMPLES
from tgbot.games.importing import read_text
from tgbot.parsing.text.lines import read_lines


def kept(text):
    return [(each.name, each.sheet) for each in read_text(text)]


@pytest.mark.parametrize("path", mostly_long(SAMPLES, but_every=7), ids=lambda path: path.stem)
def test_the_numbers_of_an_unread_line_change_nothing(path):
    """The line itself stays, since it may still part one section from the next."""
    text = path.read_text(encoding="utf-8")
    unread = {line for each in read_text(text) for line in each.unread}

    def changed(line):
        is_unread = any(each.text in unread for each in read_lines(line)[0])
        return re.sub("[1-9]", lambda digit: str(int(digit[0]) % 9 + 1), line) if is_unread else line

    assert kept("\n".join(map(changed, text.splitlines()))) == kept(text)
