"""The party's card: who is at the table between fights, and the buttons that features put there."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import IntEnum, auto

from core.fight.state import AnyFight
from tgbot.games.audience import Audience
from tgbot.i18n.folding import folded
from tgbot.i18n.language import Phrase, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, spaced
from tgbot.kit import Back, Button, Close, Empty, Feature, InlineButton, Request, Screen, View, cards, find, navigation
from tgbot.kit.guards import anyone, gm, own_screen, seated
from tgbot.kit.screens import back, button, fitted
from tgbot.kit.states import TABLE_MENU, CardKind, State
from tgbot.services import tables
from tgbot.services.party import Member, Party, Table
from tgbot.services.seating import parties
from tgbot.services.story import story_clock
from tgbot.storage import outbox
from tgbot.table import time_lines
from tgbot.table.fight_card import combatants

feature = Feature()


class Row(IntEnum):
    """Where on the card a feature's buttons go, from the top."""

    PLAYERS = auto()
    GM = auto()
    UNDER_MORE = auto()
    # These two are in the GM's menu.
    NAMES = auto()
    UNDER_GM = auto()


class Run(Button, verb="run"):
    """Does what the command does when it is sent bare."""

    command: str


class OpenMenu(Button, verb="gm"): ...


class More(Button, verb="more"): ...


def _line(audience: Audience, member: Member, fight: AnyFight | None, *, away: bool) -> Line:
    """A fight's numbers change with every turn, and are on its own card."""
    _ = audience.words
    if member.fights_elsewhere or (member.fighting and fight and fight.opened):
        state = _("⚔️ in a fight")
    else:
        who = replace(member.who, away=False)
        state = dotted(combatants.state(audience, who), audience.game.resources(_, member.sheet))
    state = dotted(spaced("💤", _("away")) if away else None, state)
    return join(" — ", [bold(clip(member.name, combatants.NAME_SHOWN)), state])


def _summary(view: View) -> list[Line]:
    party = Party(view.game_table, view.dice)
    table = party.table
    read_by_the_gm = view.private and tables.is_gm(table, view.person)
    reader = Audience(view.words.about(party.rules.id), read_by_the_gm or table.open_npcs, read_by_the_gm)
    _, gms = reader.words, ", ".join(each.name for each in tables.gms(table)[:3])
    when = dotted(bold(time_lines.night(_, table.night)), time_lines.clock(story_clock.read(table)))
    lines: list[Line] = [dotted(when, _.menu("game"), gms and _("GM: {names}", names=gms))]
    if read_by_the_gm and not table.private:
        lines.append(italic(_("🔒 Your own screen: your commands here go to this table.")))
    fight = party.fight.state if party.fight else None
    lines += [BLANK, *(_line(reader, each, fight, away=party.is_away(each)) for each in party.players)]
    if not party.players:
        lines.append(_("Nobody is here yet. Players, tap Join."))
    return lines


def _draw(view: View, draft: Empty) -> Screen:
    return fitted(_summary(view), SEATED.rows(view, draft))


def _menu(view: View, state: State[Empty], *lines: Line) -> Screen:
    """It is closed by Back, since Cancel in Russian reads like the Undo above it."""
    return Screen(lines, [*state.rows(view, Empty()), [back(view.words)]])


def _draw_gm_menu(view: View, draft: Empty) -> Screen:
    _ = view.words
    hint = [_("Tap a name for damage, healing and effects.")] if Party(view.game_table, view.dice).players else []
    return _menu(view, GM_MENU, bold(_("⚙️ GM")), *hint)


def _draw_more(view: View, draft: Empty) -> Screen:
    _ = view.words
    return _menu(view, MORE, _("What would you like to do?"))


PARTY = CardKind("party", lambda view, draft: SEATED(), own_screen, of_a_table=True, follows_play=True)
SEATED: State[Empty] = feature.state("party", Empty, who=anyone, draw=_draw, card=PARTY, at_rest=True)
GM_MENU: State[Empty] = feature.state("party_names", Empty, who=gm, draw=_draw_gm_menu, card=TABLE_MENU)
MORE: State[Empty] = feature.state("party_more", Empty, who=anyone, draw=_draw_more, card=TABLE_MENU)
SEATED.offers(phrase("More…"), More(), Row.PLAYERS, order=9)
SEATED.offers(phrase("⚙️ GM"), OpenMenu(), Row.GM, order=9)
PARTY.on(More, who=seated)(lambda request, tapped: MORE())
PARTY.on(OpenMenu, who=gm)(lambda request, tapped: GM_MENU())
_MENUS = {Row.UNDER_MORE: MORE, Row.UNDER_GM: GM_MENU}
_offered: set[str] = set()


def offers_command(
    label: Phrase, command: str, row: Row, order: int = 0, when: Callable[[View], object] = lambda view: True
) -> None:
    """A button for a command of the table's game. The command's own guard applies."""
    _offered.add(command)

    @_MENUS.get(row, SEATED).shows(row, order)
    def _button(view: View, draft: Empty) -> Iterator[InlineButton]:
        if view.bot.features.commands[command].fits(Party(view.game_table, view.dice).rules) and when(view):
            yield button(view.words.say(label), Run(command))


def _run(request: Request, tapped: Run) -> None:
    navigation.run_anew(request, request.bot.features.commands[find(tapped.command, _offered)])


def _run_from_a_menu(request: Request, draft: Empty, tapped: Run) -> None:
    assert request.card
    cards.withdraw(request.card)
    _run(request, tapped)


PARTY.on(Run, who=anyone)(_run)
for _state in _MENUS.values():
    _state.on(Run)(_run_from_a_menu)
    _state.on(Back)(lambda request, draft, tapped: Close())


def is_open(table: Table) -> bool:
    return bool(cards.of_table(table, PARTY) or parties.players(table))


def show(request: Request) -> None:
    """Post the party's card at the bottom of the chat, in place of this table's earlier one there.

    In private the card is the GM's screen, so a player gets only its text.
    """
    if request.private and not tables.is_gm(request.game_table, request.person):
        request.say(*folded(_summary(request)))
        return
    earlier = cards.of_chronicle if request.private else cards.of_table
    for old in earlier(request.game_table, PARTY):
        if old.message.chat_id == request.chat_id:
            cards.withdraw(old)
    navigation.show(request, SEATED().at_the_bottom())


def refresh(request: Request, table: Table) -> None:
    """Redraw the party's cards, in every topic. One that reads the same costs no write."""
    request.watch(table)
    for card in cards.of_chronicle(table, PARTY):
        chat_id = card.message.chat_id
        if chat_id > 0 and not any(each.id == chat_id for each in tables.gms(table)) and not table.private:
            cards.withdraw(card)
        else:
            navigation.redraw_elsewhere(request, card)


def post_above(table: Table) -> int | None:
    """The channel's post under which the party was opened. Only a reply to it lands in the comments."""
    there = (card.message for card in cards.of_table(table, PARTY) if card.message.chat_id == table.chat_id)
    return next((message.reply_to for message in there), None)


def announce(table: Table, text: Line, post: int | None = None) -> None:
    """Say something in the table's own topic, wherever the update came from."""
    outbox.say(table.chat_id, table.thread_id, str(text), post or post_above(table))


def show_picture(table: Table, image: bytes, caption: Line) -> None:
    file = {"file_name": outbox.PHOTO, "file": image}
    outbox.post(table.chat_id, table.thread_id, str(caption), reply_to=post_above(table), **file)
