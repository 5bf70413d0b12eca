"""/xp: the GM gives experience, and a player reads their own."""

import re
from dataclasses import dataclass

from core.chronicle.experience import AwardXp
from core.refusal import Refusal, require
from core.sheet.sheet import MAX_XP
from tgbot.i18n.folding import folded
from tgbot.i18n.language import Reason, phrase, signed
from tgbot.i18n.markup import Line, bold, dotted, italic
from tgbot.kit import Button, Feature, Go, Outcome, Request, Screen, Topic, View, find
from tgbot.kit.arguments import MAX_NARRATION, Everything
from tgbot.kit.guards import Guard, gm
from tgbot.kit.screens import button, fitted, grid, listed, switched
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing import counters
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.entries import EntryKind
from tgbot.services.party import Member, Party
from tgbot.services.seating import parties
from tgbot.table import lookup, play
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.LEDGER)

_AMOUNT = re.compile(r"(?:по )?[+−–-]? ?[0-9]")


class NoAward(Reason):
    NOBODY = phrase("Tick at least one character.")


@dataclass(frozen=True)
class Awarding:
    left_out: tuple[str, ...] = ()


class Tick(Button, verb="tick"):
    who: str
    ticked: bool


class Award(Button, verb="award"):
    amount: int
    # What the card showed, so that a second tap is not a second award.
    shown: str


def _line(view: View, member: Member) -> Line:
    _ = view.words
    return dotted(member.name, _("⭐ XP {left} · spent {spent}", left=member.sheet.xp, spent=member.sheet.xp_spent))


def _sitting_out(view: View, party: Party) -> list[Line]:
    _, names = view.words, ", ".join(each.name for each in parties.sitting_out(party.table))
    return [_("No XP for characters of another game: {names}.", names=names)] if names else []


def _ticked(party: Party, at: Awarding) -> list[Member]:
    return [each for each in party.players if each.name not in at.left_out]


def _shown(members: list[Member]) -> str:
    return repr([(each.name, each.sheet.xp) for each in members])


def _draw(view: View, at: Awarding) -> Screen:
    _, party = view.words, lookup.party_of(view)
    ticked, awards = _ticked(party, at), party.rules.experience.awards
    ticks = listed(
        button(f"{'✅' if each in ticked else '▫️'} {each.name}", Tick(each.name, each not in ticked))
        for each in party.players
    )
    amounts = [button(signed(each), Award(each, _shown(ticked))) for each in (-awards[0], *awards)]
    lines = [bold(_("Experience")), *(_line(view, each) for each in party.players), *_sitting_out(view, party)]
    hint = italic(_("Everyone ticked gets the amount that you tap."))
    return fitted(lines, [*grid(ticks, most=2), amounts], below=[hint])


AWARDING = feature.state("awarding", Awarding, who=gm, draw=_draw, card=TABLE_MENU)


def _give(request: Request, party: Party, members: list[Member], xp: int, reason: str = "") -> None:
    happening = party.play((each, AwardXp(each.name, xp, reason)) for each in members)
    play.record(request, party, happening, EntryKind.CHANGE)


@AWARDING.on(Tick)
def tick(request: Request, at: Awarding, tapped: Tick) -> Go:
    name = find(tapped.who, lookup.party_of(request).players, lambda each: each.name).name
    return AWARDING(Awarding(switched(at.left_out, name, not tapped.ticked)))


@AWARDING.on(Award)
def award(request: Request, at: Awarding, tapped: Award) -> Go:
    party = lookup.party_of(request)
    ticked = find(tapped.shown, [_ticked(party, at)], _shown)
    require(ticked, NoAward.NOBODY)
    _give(request, party, ticked, tapped.amount)
    return AWARDING(at)


def _gives(request: Request) -> bool:
    """Whether the sender is a GM with someone to give to. Alone in private, one has only one's own sheets."""
    try:
        gm.check(request)
    except Refusal:
        return False
    party = lookup.party_of(request)
    return bool(party.players or request.args or not party.table.private)


def _show_own(request: Request, text: str) -> None:
    _, members, rest = lookup.named_or_own(request, text, roughly=True)
    if rest:
        gm.check(request)
    require(not rest, Unreadable.LEFT_OVER, text=rest, example="/xp")
    request.say(*folded([_line(request, each) for each in members]))


def _receivers(request: Request, party: Party, text: str) -> tuple[list[Member], str]:
    """Those whom the text names, and the rest of it. An amount alone asks whom."""
    if not text:
        return party.require_players(), ""
    _, roster = request.words, lookup.Roster(request, party, whole_party=True)
    if not _AMOUNT.match(text) or roster.read(text)[0]:
        return roster.require(text)
    names = {f"to {each.name}": each.name for each in party.require_players()}
    chosen = request.ask("who", _("Who gets the XP?"), {"all": _("Everyone"), **names})
    return [roster[name] for name in (roster.names.everyone if chosen == "all" else [names[chosen]])], text


def _require_gm_for_an_amount(request: Request) -> None:
    if any(map(str.isdecimal, request.args)):
        gm.check(request)


@feature.command(
    "xp", phrase("give experience; a player sees their own"), who=Guard(_require_gm_for_an_amount, for_gm=True)
)
def give_xp(request: Request, text: Everything) -> Outcome:
    if not _gives(request):
        return _show_own(request, text)
    party = lookup.party_of(request)
    members, rest = _receivers(request, party, text)
    for each in members:
        lookup.audience(request, party).require_sees(each.who)
    if not rest and all(each in party.players for each in members):
        return AWARDING(Awarding(tuple(each.name for each in party.players if each not in members)))
    if not rest:
        return request.say(*folded([_line(request, each) for each in members]))
    example = f"/xp {request.words.about(party.rules.id).example('xp')}"
    typed = counters.read_points(rest.removeprefix("по "), example, 1, MAX_XP)
    require(len(typed.reason) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    _give(request, party, members, typed.number or 0, typed.reason)
    if all(each in members for each in party.players) and (skipped := _sitting_out(request, party)):
        request.say(*skipped)
    return None


offers_command(phrase("⭐ XP"), "xp", Row.UNDER_GM, order=-1)
