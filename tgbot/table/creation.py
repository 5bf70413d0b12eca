"""What character creation adds to the sheet's card: Continue, and the points over a legal start."""

from collections.abc import Iterator

from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, clip
from tgbot.kit import Button, InlineButton, View
from tgbot.kit.screens import button
from tgbot.services import drafts
from tgbot.services.characters import OpenSheet


class StepByStep(Button, verb="step_by_step"):
    game: str


def unfinished(view: View) -> Iterator[InlineButton]:
    for game, made in drafts.of(view.person).items():
        _ = view.words.about(game)
        yield button(_("🪜 Continue: {name}", name=clip(made.name, 18) or _.menu("game")), StepByStep(game), "primary")


def over_a_legal_start(_: Words, sheet: OpenSheet) -> list[Line]:
    points = 0 if sheet.character.is_template else sheet.rules.creation.over(sheet.lasting_sheet)
    said = _.plural("⚖️ {n} point over a legal start", "⚖️ {n} points over a legal start", points)
    return [said] if points else []
