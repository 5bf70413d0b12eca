"""/party: a table with no fight."""

from collections.abc import Iterator
from typing import Annotated

from core.refusal import require
from core.rulesets import RULESETS
from tgbot.games.names import game_argument
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Close, Empty, Feature, InlineButton, Request, Topic, View, find
from tgbot.kit.guards import anyone, gm_unless_new
from tgbot.kit.screens import button
from tgbot.services import fights, tables
from tgbot.services.denials import Denied
from tgbot.services.seating import seats
from tgbot.services.story import chronicles
from tgbot.table import greeting
from tgbot.table import party_card as card
from tgbot.table.greeting import GREETING
from tgbot.table.party_card import GM_MENU, Row

feature = Feature(topic=Topic.TABLE)


class Gather(Button, verb="party"):
    game: str


class OpenScreen(Button, verb="open"): ...


def _open(request: Request, game: str) -> None:
    table = request.game_table
    if tables.may_arrange(table, request.person):
        seats.make_gm(table, request.person)
    if game and game != table.ruleset:
        tables.require_gm(table, request.person)
        if not request.private:
            chronicles.separate_for(table, request.person, game)
        fights.require_none_running(table, request.dice)
        tables.configure(table, ruleset=game)
    card.show(request)
    card.refresh(request, table)


@feature.command("party", phrase("show the party"), who=anyone, acts=True)
def party(request: Request, game: Annotated[str, game_argument] = "") -> None:
    if request.private:
        # It asks even with a card on the screen, for this is the way to another table.
        table = request.ask_for_a_table(tables.run_by(request.person) if game else request.groups)
        if not tables.is_gm(table, request.person):
            return card.show(request)
    return _open(request, game)


@GREETING.shows(greeting.Row.PARTIES)
def _games(view: View, draft: Empty) -> Iterator[InlineButton]:
    _ = view.words
    if not view.private:
        for game in RULESETS:
            yield button(_("🔎 Chronicle: {game}", game=_.about(game).menu("game")), Gather(game))


@GREETING.on(Gather, who=gm_unless_new)
def gather(request: Request, draft: Empty, tapped: Gather) -> None:
    request.turn_to(request.table)
    _open(request, find(tapped.game, RULESETS))


GM_MENU.offers(phrase("🔒 Private screen"), OpenScreen(), Row.UNDER_GM, order=9, when=lambda view: not view.private)


@GM_MENU.on(OpenScreen)
def send_link(request: Request, draft: Empty, tapped: OpenScreen) -> Close:
    request.open_private_chat(f"party_{request.game_table.id}")
    return Close()


@feature.link("party")
def open_screen(request: Request, table_id: int) -> None:
    run = {each.id: each for each in tables.run_by(request.person)}
    require(table_id in run, Denied.OLD_BUTTON)
    request.turn_to(run[table_id])
    card.show(request)
