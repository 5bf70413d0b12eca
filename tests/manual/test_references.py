"""The manual names the bot's commands and no others, and its links lead somewhere."""

import re

import pytest

from tests.manual.tables import DOCS
from tgbot.app import FEATURES

MANUAL = sorted([*DOCS.glob("*.md"), *DOCS.parent.glob("README*.md")])
PAGES = [*MANUAL, DOCS.parent / "CHANGELOG.md"]
COMMAND = re.compile(r"`/([a-z_]+)(?![\w/])")
# BotFather's commands, and the Docker image's volume.
NOT_OURS = {"hosting.md": {"newbot", "setinline", "setprivacy", "setjoingroups", "data"}}


def read(page):
    return page.read_text(encoding="utf-8")


def commands(page):
    return set(COMMAND.findall(read(page))) - NOT_OURS.get(page.name, set())


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_command_in_the_docs_is_the_bots():
    known = FEATURES.commands.keys() | {command.short for command in FEATURES.commands.values()}
    assert not [(page.name, name) for page in PAGES for name in commands(page) - known]


@pytest.mark.parametrize("russian", [False, True])
def test_every_command_of_the_bot_is_in_the_manual(russian):
    named = {name for page in MANUAL if page.name.endswith(".ru.md") == russian for name in commands(page)}
    assert not FEATURES.commands.keys() - named


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_its_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_two_guides_stay_short():
    assert sum(len(read(DOCS / name).split()) for name in ("gm.md", "players.md")) < 6000
