"""The preview of an import: what was read, what is in doubt, and what was not read."""

from collections.abc import Sequence
from typing import Any

from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, italic
from tgbot.kit.screens import Screen, Verb, button
from tgbot.parsing.imported import Doubt, Doubtful
from tgbot.views import sheets

DOUBTS: dict[Doubtful, Phrase] = {
    Doubtful.CATALOGUE_WINS: phrase("{key}: I use the catalogue's numbers, not the printed “{text}”."),
    Doubtful.CONFLICT: phrase("{key}: the values disagree ({text}), so it is not set."),
    Doubtful.GUESSED: phrase("I read “{text}” as {key}."),
    Doubtful.INCLUDES_STRENGTH: phrase("{key}: I took the printed damage to include the Strength Bonus."),
    Doubtful.NO_NUMBERS: phrase("{key}: I know no numbers for it, so it is in the notes."),
    Doubtful.OUT_OF_RANGE: phrase("{key}: “{text}” is out of range, so it is not set."),
    Doubtful.UNCLEAR: phrase("{key}: “{text}” is unclear, so it is not set."),
}
_DOUBTS_SHOWN, _UNREAD_SHOWN, _QUOTED = 12, 5, 60


def _first(_: Words, lines: Sequence[Line], most: int) -> list[Line]:
    rest = [_("… and {n} more", n=len(lines) - most)] if lines[most:] else []
    return [*lines[:most], *rest]


def remarks(_: Words, doubts: Sequence[Doubt], unread: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    if doubts:
        said = [
            _.say(DOUBTS[each.kind], key=clip(_.title(each.key), _QUOTED), text=clip(each.text, _QUOTED))
            for each in doubts
        ]
        lines += [BLANK, bold(_("⚠️ Check these")), *_first(_, said, _DOUBTS_SHOWN)]
    if unread:
        lines += [
            BLANK,
            bold(_("Not read")),
            *_first(_, [italic(clip(each, _QUOTED)) for each in unread], _UNREAD_SHOWN),
        ]
    return lines


def preview(_: Words, name: str, sheet: Any, remarked: Sequence[Line]) -> Screen:
    return Screen(
        [
            *sheets.summary(_, name, sheet),
            *remarked,
            BLANK,
            _("Nothing is stored until you tap Save. You can edit it afterwards."),
        ],
        [[button(_("Cancel"), Verb.LIST), button(_("💾 Save"), Verb.CONFIRM, style="success")]],
    )


def invitation(_: Words) -> Screen:
    lines = [
        _("Paste a character sheet or a stat block, or send it as a file: text, Foundry VTT JSON or my own export."),
        _("I will show what I understood before anything is stored."),
    ]
    return Screen(lines, [[button(_("Cancel"), Verb.LIST)]])
