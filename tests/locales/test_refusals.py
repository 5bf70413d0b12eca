"""A refusal that lacks a value for its sentence would leave the person with no answer."""

import ast
import re
from pathlib import Path

import tgbot
from tgbot.app import FEATURES  # noqa: F401
from tgbot.i18n.language import Reason


def test_each_of_the_bots_refusals_is_given_all_that_its_sentence_names():
    sentences = {f"{kind.__name__}.{each.name}": str(each.value) for kind in Reason.__subclasses__() for each in kind}
    checked, lacking = 0, []
    for path in Path(tgbot.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("require", "Refusal")):
                continue
            given = {each.arg for each in call.keywords}
            why = ast.unparse(call.args[-1])
            if why in sentences and None not in given:
                checked += 1
                if missing := set(re.findall(r"\{(\w+)\}", sentences[why])) - given:
                    lacking.append((path.name, why, missing))
    assert checked > 100
    assert lacking == []
