"""/rest: time passes for the table's characters."""

from dataclasses import dataclass
from typing import Annotated

from core.refusal import require
from core.rulesets import RULESETS
from tgbot.games.registry import GAMES
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join
from tgbot.kit import Back, Button, Close, Feature, Go, Request, Screen, View, find
from tgbot.kit.guards import gm
from tgbot.kit.screens import button, grid, ticked
from tgbot.parsing.arguments import Name, glossary_name
from tgbot.services import fights
from tgbot.services.denials import Denied
from tgbot.services.downtime import Party

feature = Feature()


@dataclass(frozen=True)
class Rest:
    span: str = "night"


class Choose(Button, verb="set"):
    span: str


class Confirm(Button, verb="confirm"):
    span: str


def _spans(view: View) -> tuple[str, ...]:
    return RULESETS[view.table.ruleset].downtime.spans


def _rested(view: View, span: str) -> tuple[Party, list[Line]]:
    """The party after its rest, not yet stored, and what has changed."""
    require(fights.running(view.table, view.dice) is None, Denied.ALREADY_FIGHTING)
    party = Party(view.table, view.dice)
    _ = view.words.about(party.rules.id)
    lines: list[Line] = [dotted(bold(_("🌙 Time passes")), _.menu(span))]
    for before, after in party.rest(find(span, _spans(view))):
        was, will_be = (GAMES[_.game].state(_, who, in_full=True) for who in (before, after))
        lines.append(join(": ", [bold(before.name), will_be if was == will_be else join(" → ", [was, will_be])]))
    return party, lines


def _preview(view: View, rest: Rest) -> Screen:
    _ = view.words.about(view.table.ruleset)
    return Screen(
        [*_rested(view, rest.span)[1], BLANK, _("Nothing changes until the GM confirms.")],
        [
            *grid((button(ticked(_.menu(each), each == rest.span), Choose(each)) for each in _spans(view)), most=3),
            [button(_("Cancel"), Back()), button(_("Confirm"), Confirm(rest.span), "success")],
        ],
    )


RESTING = feature.state("resting", Rest, who=gm, draw=_preview)
RESTING.on(Choose)(lambda request, rest, tapped: RESTING(Rest(tapped.span)))
RESTING.on(Back)(lambda request, rest, tapped: Close())


def _span_names(request: Request) -> Name[str]:
    return glossary_name(request.words.about(request.table.ruleset), _spans(request))


@feature.command("rest", phrase("let time pass between fights"), who=gm)
def rest(request: Request, span: Annotated[str, _span_names] = Rest.span) -> Go:
    return RESTING(Rest(span))


@RESTING.on(Confirm)
def confirm(request: Request, rest: Rest, tapped: Confirm) -> Close:
    party, lines = _rested(request, tapped.span)
    party.save()
    return Close(lines)
