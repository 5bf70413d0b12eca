import re

from tests.manual.tables import DOCS

PAGE = (DOCS / "compatibility.md").read_text(encoding="utf-8")


def block(language):
    [text] = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return text


def test_the_example_prints_what_the_page_says(capsys):
    exec(block("python"), {})
    assert capsys.readouterr().out == block("text")


def test_the_example_imports_only_the_modules_that_keep_their_paths():
    imported = set(re.findall(r"^(?:from|import) (\S+)", block("python"), re.MULTILINE))
    assert imported == {"core.rulesets", "core.fight.engine", "core.fight.record", "core.dice.source"}
