"""The fight's card: the states that it rests in, and those that several features put buttons on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

from core.fight.state import AnyCombatant
from tgbot.games.audience import Audience
from tgbot.i18n.folding import folded, folded_above, spare
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, fits, italic, quoted
from tgbot.kit import Button, Empty, Feature, Go, Request, Screen, View
from tgbot.kit.guards import Guard, actor, fight_gm
from tgbot.kit.screens import Rows, back, fitted
from tgbot.kit.states import CardKind
from tgbot.services import journal, lobby, tables
from tgbot.services.entries import SeenBy
from tgbot.table import story
from tgbot.table.fight_card import board, chains
from tgbot.table.fight_card.combatants import set_aside
from tgbot.table.fight_card.plan_lines import every_plan

feature = Feature()


class Row(IntEnum):
    """Where on the card a feature's buttons go, from the top."""

    INTERJECTIONS = auto()
    ANSWERS = auto()
    GROUP_ATTACK = auto()
    NAMES = auto()
    READY_MADE = auto()
    GROUPS = auto()
    SWITCHES = auto()
    AGAIN = auto()
    ACTIONS = auto()
    ENDING = auto()
    LAST = auto()


@dataclass(frozen=True)
class Home:
    # The story above the card, where that is not the one being gathered now.
    story: int | None = None
    # The tap that has just been taken back.
    undone: int | None = None


def audience(view: View) -> Audience:
    """Opening the NPCs today does not open those of a fight that is over."""
    fight = view.fight
    ending = journal.ending_of(fight.row.id) if fight.state.ended else None
    open_npcs = ending.seen_by == SeenBy.TABLE_IN_FULL if ending else fight.table.open_npcs
    return Audience(view.words.about(fight.rules.id), open_npcs or view.read_by_the_gm, view.read_by_the_gm)


def is_private_screen(view: View) -> bool:
    return view.private and not view.fight.table.private


def on_a_turn(view: View) -> bool:
    return bool(view.fight.state.actor and not view.fight.state.question)


def told(view: View, number: int) -> list[Line]:
    reader, taps = audience(view), view.fight.story(number)
    each = (chains.tell(reader, view.fight, tap) if tap.links else story.as_it_stands(reader, tap) for tap in taps)
    return [line for lines in each for line in lines]


def as_a_result(view: View, number: int, lines: Sequence[Line]) -> list[Line]:
    """A story's lines, on one screen."""
    brief = chains.in_brief(audience(view), view.fight.story(number)) if spare(lines) < 0 else []
    return folded([*brief, quoted(lines, brief)] if brief else lines)


def under_the_story(view: View, home: Home, screen: Screen) -> Screen:
    """The screen, below as much of the end of the story as there is room for."""
    above = told(view, view.fight.row.story if home.story is None else home.story)
    if home.undone:
        above.append(story.undone(audience(view), view.fight.tap(home.undone).events))
    kept, below = 0, [BLANK, *screen.lines]
    while kept < len(above) and fits(["…", *above[-kept - 1 :], *below]):
        kept += 1
    if kept < len(above):
        above = ["…", *above[len(above) - kept :]]
    return Screen(folded_above(above, screen.rows, below), screen.rows)


def under_the_roster(view: View, prompt: Line, rows: Rows) -> Screen:
    return fitted(board.roster(audience(view), view.fight.state), rows, below=[BLANK, prompt])


def home_lines(view: View, *, ringing: bool = True) -> Sequence[Line]:
    fight, reader = view.fight, audience(view)
    if fight.state.ended:
        return board.recap(reader, fight.state)
    if fight.state.in_lobby:
        gms = ", ".join(gm.name for gm in tables.gms(fight.table)[:3])
        return board.lobby(reader, fight.state, gms, fight.orders, ready_made=lobby.offers_ready_made(fight))
    player = fight.awaited_person() if ringing else None
    return board.turn(reader, fight.state, player.id if player else None, fight.orders)


def home(view: View, draft: Mapping[str, Any] | None = None) -> Go:
    state = view.fight.state
    return (RECAP if state.ended else LOBBY if state.in_lobby else BOARD)()


def _draw_home(view: View, draft: Home) -> Screen:
    _ = view.words
    notice = [italic(_("🔒 Your own screen: the table does not see it."))] if is_private_screen(view) else []
    fight = view.fight
    plans = every_plan(audience(view), fight.state, fight.orders) if view.private and not fight.state.ended else []
    rows = home(view).state.rows(view, draft)
    lines = [*notice, *home_lines(view)]
    # The order of turns folds by itself, around the current turn.
    if fight.state.in_lobby or fight.state.ended:
        lines = list(fitted(lines, rows).lines)
    if plans:
        lines += [BLANK, *set_aside(plans)]
    return under_the_story(view, draft, Screen(lines, rows))


def hint_of_secret_moves(view: View, who: AnyCombatant) -> list[Line]:
    _ = view.words
    hint = _("Moves that would give this NPC's numbers away are on the GM's private screen.")
    return [] if audience(view).sees(who) else [hint]


def _draw_moves(view: View, draft: Empty) -> Screen:
    _, who = view.words, view.fight.actor
    lines = [_("<b>{name}</b>: what else?", name=who.name), *hint_of_secret_moves(view, who)]
    return Screen(lines, [*MOVES.rows(view, draft), [back(_)]])


def _draw_gm_menu(view: View, draft: Empty) -> Screen:
    _ = view.words
    lines = [bold(_("⚙️ GM")), _("Tap a name for damage, healing, cover, conditions and more.")]
    return Screen(lines, GM_MENU.rows(view, draft))


def _require_reader(request: Request) -> None:
    """A private screen shows every number, so it stops working for someone who has left the GM's seat."""
    if is_private_screen(request):
        fight_gm.check(request)


FIGHT = CardKind("fight", home, Guard(_require_reader))
LOBBY = feature.state("lobby", Home, who=fight_gm, draw=_draw_home, card=FIGHT, at_rest=True)
BOARD = feature.state("board", Home, who=fight_gm, draw=_draw_home, card=FIGHT, at_rest=True)
RECAP = feature.state("recap", Home, who=fight_gm, draw=_draw_home, card=FIGHT, at_rest=True)
MOVES = feature.state("moves", Empty, who=actor, draw=_draw_moves, card=FIGHT)
GM_MENU = feature.state("gm_menu", Empty, who=fight_gm, draw=_draw_gm_menu, card=FIGHT)


class More(Button, verb="more"): ...


class OpenMenu(Button, verb="gm"): ...


BOARD.leads(More, MOVES)
MOVES.leads(More, MOVES)
FIGHT.on(OpenMenu, who=fight_gm)(lambda request, tapped: GM_MENU())
BOARD.offers(phrase("More…"), More(), Row.ACTIONS, when=on_a_turn)
LOBBY.offers(phrase("⚙️ GM"), OpenMenu(), Row.LAST, order=1)
BOARD.offers(phrase("⚙️ GM"), OpenMenu(), Row.LAST, order=1)
GM_MENU.shows(Row.LAST, order=1)(lambda view, draft: [back(view.words)])
