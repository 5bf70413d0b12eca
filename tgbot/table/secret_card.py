"""A secret result in a GM's private chat, with Reveal while it has left something that the table has not seen."""

from dataclasses import dataclass

from core.dice.source import Dice
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, fits, italic
from tgbot.kit import Button, Feature, Request, Screen, View, cards
from tgbot.kit.guards import gm
from tgbot.kit.screens import Rows, button, fitted
from tgbot.kit.states import CardKind
from tgbot.services import chronicle, secrets, tables
from tgbot.services.chronicle import Entry
from tgbot.table import entries

feature = Feature()


@dataclass(frozen=True)
class Secret:
    entry: int
    # The result is too long for one message, and stands above the card.
    told_above: bool = False


class Reveal(Button, verb="reveal"):
    entry: int


def reveal_row(_: Words, entry: Entry, dice: Dice) -> Rows:
    return [[button(_("👁 Reveal"), Reveal(entry.id))]] if secrets.hidden_on(entry, dice) else []


def _result(_: Words, entry: Entry, reader: int) -> list[Line]:
    told = entries.told(entries.reader(entry, _.language, gm=True), entry)
    return told if entry.author_id == reader else [_("🔒 A player's secret roll"), *told]


def _note(_: Words) -> Line:
    return italic(_("The group has not seen what this has left on the sheets."))


def _draw(view: View, secret: Secret) -> Screen:
    _ = view.words
    for entry in chronicle.standing([secret.entry]):
        rows = reveal_row(_, entry, view.dice)
        lines = [] if secret.told_above else _result(_, entry, view.chat_id)
        lines.append(_note(_) if rows else italic(_("Nothing of this is hidden on the sheets now.")))
        return fitted(lines, rows)
    return Screen([_("↩️ The last change is undone.")])


_KIND = CardKind("secret", of_a_table=True, passing=True)
SECRET = feature.state("secret", Secret, who=gm, draw=_draw, card=_KIND, at_rest=True)


def post(request: Request, entry: Entry, gm_id: int) -> None:
    view = request.of_table(gm_id, 0, entry.table)
    lines = _result(view.words, entry, gm_id)
    if not secrets.hidden_on(entry, request.dice):
        return entries.post(entry, gm_id, 0, lines)
    told_above = not fits([*lines, _note(view.words)])
    if told_above:
        entries.post(entry, gm_id, 0, lines)
    card = cards.open_card(gm_id, 0, _KIND, table=entry.table)
    card.message.entry = entry
    go = SECRET(Secret(entry.id, told_above))
    return cards.draw(card, go, go.screen(view), None)


def post_to_the_gms(request: Request, entry: Entry) -> None:
    """A player's secret roll."""
    for each in tables.gms(entry.table):
        if each.reachable and each.id != entry.author_id:
            post(request, entry, each.id)
