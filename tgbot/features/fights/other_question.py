"""The fight's card while it asks what an Other action is."""

from dataclasses import dataclass

from core.chronicle.improvising import Improvise
from core.fight.contract import Move
from core.fight.engine import is_legal
from tgbot.i18n.markup import bold, dotted, italic
from tgbot.kit import Button, Feature, Outdated, Screen, View
from tgbot.kit.guards import actor
from tgbot.kit.screens import back, button
from tgbot.table.fight_card import menus
from tgbot.table.fight_card.paths import path_label
from tgbot.table.fight_card.states import FIGHT, audience

feature = Feature()


@dataclass(frozen=True)
class OtherAction:
    # The path of its move, which says what it costs.
    path: str
    what: str = ""


class Done(Button, verb="done"): ...


class AddRoll(Button, verb="add_roll"): ...


def ways(view: View) -> dict[str, Move]:
    """The Other actions that the actor can still take."""
    fight = view.fight
    return {
        menus.path_key(move.path): move
        for move in fight.rules.moves(fight.state, fight.actor)
        if isinstance(move.step, Improvise) and is_legal(fight.rules, fight.state, move.step)
    }


def move_of(view: View, deed: OtherAction) -> Move:
    if move := ways(view).get(deed.path):
        return move
    raise Outdated


def _draw(view: View, deed: OtherAction) -> Screen:
    _ = audience(view).words
    heading = dotted(bold(view.fight.actor.name), path_label(_, move_of(view, deed).path))
    if deed.what:
        question, done = italic(deed.what), button(_("No roll"), Done(), "success")
    else:
        question = (
            _("What does the character do? Type it.")
            if view.private
            else _("What does the character do? Reply to this message.")
        )
        done = button(_("Skip"), Done())
    return Screen([heading, question], [[button(_("🎲 With a roll"), AddRoll()), done], [back(_)]])


DESCRIBING = feature.state("describing", OtherAction, who=actor, draw=_draw, card=FIGHT)
