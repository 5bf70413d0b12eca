"""Typed edits as a short way to make the sheet that a test needs."""

from core.refusal import Refusal
from tgbot.parsing import typed_edits
from tgbot.parsing.unreadable import Unreadable


def apply_edits(words, rules, sheet, text):
    """There is nobody to ask, so a doubt is refused."""
    changed = typed_edits.read(words, rules, sheet, text, {})
    if isinstance(changed, typed_edits.Question):
        raise Refusal(Unreadable.LEFT_OVER, text=changed.text, example="")
    return changed
