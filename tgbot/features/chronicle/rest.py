"""/rest: time passes for the table's characters."""

from dataclasses import dataclass, replace

from core.chronicle import rest as rules
from core.fight.contract import Step
from core.fight.events import Event
from core.refusal import require
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join
from tgbot.kit import Back, Button, Close, Feature, Go, Request, Screen, Topic, View, find
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import gm
from tgbot.kit.screens import button, grid, ticked, toggle
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing import arguments
from tgbot.parsing.names import Unclear
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup, play
from tgbot.table.fight_card import combatants
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.LEDGER)


@dataclass(frozen=True)
class Resting:
    span: str = "night"
    # With no names, the whole party rests.
    who: tuple[str, ...] = ()
    unhealed: tuple[str, ...] = ()


class Choose(Button, verb="set"):
    span: str


class Heal(Button, verb="heal"):
    who: str
    on: bool


class Confirm(Button, verb="confirm"):
    span: str


def _resting(view: View, rest: Resting) -> tuple[Party, list[Member]]:
    party = lookup.party_of(view)
    require(party.fight is None, Denied.ALREADY_FIGHTING)
    free = [each for each in party.players if each.character and each.character.fight_id is None]
    members = [each for each in free if each.name in rest.who or not rest.who]
    require(members, Denied.NO_PARTY)
    return party, members


def _steps(party: Party, members: list[Member], rest: Resting) -> tuple[list[tuple[Member, Step]], Event]:
    downtime = party.rules.downtime
    span = find(rest.span, downtime.spans)
    steps: list[tuple[Member, Step]] = [
        (each, rules.Rest(each.name, span, each.name not in rest.unhealed)) for each in members
    ]
    return steps, rules.TimePassed(span, party.table.night + downtime.nights(span))


def _would_heal(party: Party, member: Member, span: str) -> bool:
    downtime = party.rules.downtime
    return bool(downtime.rest(member.sheet, span) != downtime.rest_unhealed(member.sheet, span))


def _preview(view: View, rest: Resting) -> Screen:
    party, members = _resting(view, rest)
    reader = lookup.audience(view, party)
    after = {each.name: who for each, who in party.play(*_steps(party, members, rest)).changed}
    _ = reader.words
    lines: list[Line] = [dotted(bold(_("🌙 Time passes")), _.menu(rest.span))]
    for each in members:
        was, will_be = (combatants.state(reader, who) for who in (each.who, after.get(each.name, each.who)))
        lines.append(join(": ", [bold(each.name), will_be if was == will_be else join(" → ", [was, will_be])]))
    healing = {each.name: each.name not in rest.unhealed for each in members if _would_heal(party, each, rest.span)}
    spans = party.rules.downtime.spans
    return Screen(
        [*lines, BLANK, _("Nothing changes until the GM confirms.")],
        [
            *grid((button(ticked(_.menu(each), each == rest.span), Choose(each)) for each in spans), most=3),
            *grid(
                (button(toggle(_("{name} heals", name=name), on), Heal(name, not on)) for name, on in healing.items()),
                most=2,
            ),
            [button(_("Cancel"), Back()), button(_("Confirm"), Confirm(rest.span), "success")],
        ],
    )


RESTING = feature.state("resting", Resting, who=gm, draw=_preview, card=TABLE_MENU)
RESTING.on(Choose)(lambda request, rest, tapped: RESTING(replace(rest, span=tapped.span)))
RESTING.on(Back)(lambda request, rest, tapped: Close())
offers_command(phrase("🌙 Rest"), "rest", Row.GM, order=2)


@RESTING.on(Heal)
def choose_healing(request: Request, rest: Resting, tapped: Heal) -> Go:
    name = find(tapped.who, (each.name for each in _resting(request, rest)[1]))
    others = tuple(each for each in rest.unhealed if each != name)
    return RESTING(replace(rest, unhealed=others if tapped.on else (*others, name)))


@feature.command("rest", phrase("let time pass between fights"), who=gm)
def rest(request: Request, text: Everything) -> Go:
    party = lookup.party_of(request)
    members, time = lookup.Roster(request, party).read(text)
    for each in members:
        require(each in party.players, Denied.NOT_AT_THE_TABLE, name=each.name)
        require(not each.fights_elsewhere, Denied.IN_ANOTHER_FIGHT, name=each.name)
    _ = request.words.about(party.rules.id)
    try:
        spans = [arguments.glossary_name(_, party.rules.downtime.spans)]
        span = arguments.read(time, spans, (), f"/rest {_.name('week')}").get(0, Resting.span)
    except Unclear as unclear:
        raise unclear.after(text.removesuffix(time)) from None
    return RESTING(Resting(span, tuple(each.name for each in members)))


@RESTING.on(Confirm)
def confirm(request: Request, rest: Resting, tapped: Confirm) -> None:
    party, members = _resting(request, rest)
    play.play(request, party, *_steps(party, members, replace(rest, span=tapped.span)), closing=True)
