"""/count: a character's counters, and the chronicle's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.chronicle.things import Counted, Tally, TallyChanged
from core.fight.events import Who
from core.fight.roster import Edit
from core.refusal import Refusal, Why, require
from core.sheet.giving import with_counter
from core.sheet.sheet import MAX_COUNTER
from tgbot.i18n.language import Reason, phrase, signed
from tgbot.i18n.markup import Line, bold, clip, dotted, italic, join
from tgbot.i18n.matching import nearly
from tgbot.i18n.word_forms import is_among, named, words
from tgbot.kit import Back, Button, Feature, Go, Outcome, Request, Screen, Topic, View, find, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, gm
from tgbot.kit.screens import back, button, fitted, grid, listed
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing import counters as parsing
from tgbot.parsing.counters import TypedCount
from tgbot.services import tables
from tgbot.services.entries import EntryKind, SeenBy, seen_by_the_table
from tgbot.services.party import Happening, Member, Party, Someone
from tgbot.services.story import counters
from tgbot.table import counter_lines, lookup, play
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.STORY)

_STEPS = (-10, -1, 1, 10)
_LABEL = 14


class NoCounter(Reason):
    UNKNOWN = phrase("The table knows no counter called “{name}”. To make one, give it a number with no sign.")
    NO_TOP = phrase("Only the chronicle's counters have a top. A character's is one number.")
    THE_TABLES = phrase("“{name}” is the table's counter, and only the GM changes it. For your own: {example}")


@dataclass(frozen=True)
class Counting:
    game: str
    # With none, the chronicle's counters.
    who: Someone | None = None
    # The one that is open.
    name: str = ""
    hidden: bool = False


class Open(Button, verb="counter"):
    name: str
    hidden: bool


class OpenCharacter(Button, verb="whose"):
    name: str


class Add(Button, verb="add"):
    amount: int
    # What the card showed, so that a second tap is not a second change.
    shown: str


class Reveal(Button, verb="reveal"):
    shown: str


class Remove(Button, verb="remove"):
    shown: str


class Give(Button, verb="give"): ...


def _tallies(view: View, party: Party, member: Member | None) -> list[Tally]:
    """The counters that this chat may know of."""
    reader = lookup.audience(view, party)
    if member is None:
        return counters.of(party.table, with_hidden=reader.sees_secrets)
    reader.require_sees(member.who)
    return [Tally(name, number) for name, number in member.sheet.counters.items()]


def _holder(view: View, at: Counting) -> tuple[Party, Member | None]:
    party = Party(view.game_table, view.dice, at.game)
    return party, party.find(at.who) if at.who else None


def _opened(view: View, at: Counting) -> list[Tally]:
    return [each for each in _tallies(view, *_holder(view, at)) if (each.name, each.hidden) == (at.name, at.hidden)]


def _draw_list(view: View, at: Counting) -> Screen:
    party, member = _holder(view, at)
    _, tallies = view.words.about(party.rules.id), _tallies(view, party, member)
    holders = [] if member else [each for each in party.players if each.sheet.counters]
    lines: list[Line] = [counter_lines.tally(each) for each in tallies]
    lines += [join(" — ", [f"🪙 {each.name}", counter_lines.on_sheet(each.sheet)]) for each in holders]
    names = [each.name for each in tallies]
    buttons = [
        button(f"{'🔒 ' if each.hidden else ''}{clip(each.name, _LABEL, names)}", Open(each.name, each.hidden))
        for each in tallies
    ]
    buttons += [button(f"🪙 {each.name}", OpenCharacter(each.name)) for each in holders]
    rows = [*grid(listed(buttons), most=2), [button(_("🎁 Give"), Give()), *([back(_)] if member else [])]]
    hint = italic(_("To make one, type its name and a number: /count {example}", example=_.example("count")))
    heading = dotted(bold(_.title("counters")), member.name if member else None)
    return fitted([heading, *lines, hint], rows)


def _draw_counter(view: View, at: Counting) -> Screen:
    _, opened = view.words, _opened(view, at)
    if not opened:
        return Screen([_("This counter is gone.")], [[back(_)]])
    [tally] = opened
    shown, value = repr(tally), tally.value
    possible = (each for each in _STEPS if 0 <= value + each <= (tally.top or MAX_COUNTER))
    steps = [button(signed(each), Add(each, shown)) for each in possible]
    reveal = [button(_("👁 Reveal"), Reveal(shown))] if tally.hidden else []
    line = dotted(counter_lines.tally(tally), at.who.name if at.who else None)
    return Screen([line], [steps, [*reveal, button(_("✖ Remove"), Remove(shown))], [back(_)]])


LIST = feature.state("counters", Counting, who=anyone, draw=_draw_list, card=TABLE_MENU)
COUNTER = feature.state("counter", Counting, who=anyone, draw=_draw_counter, card=TABLE_MENU)
LIST.on(Back)(lambda request, at, tapped: LIST(Counting(at.game)))
COUNTER.on(Back)(lambda request, at, tapped: LIST(Counting(at.game, at.who)))


@LIST.on(Open)
def open_counter(request: Request, at: Counting, tapped: Open) -> Go:
    alike = (each for each in _tallies(request, *_holder(request, at)) if each.hidden == tapped.hidden)
    tally = find(tapped.name, alike, lambda each: each.name)
    return COUNTER(replace(at, name=tally.name, hidden=tally.hidden))


@LIST.on(OpenCharacter)
def open_character(request: Request, at: Counting, tapped: OpenCharacter) -> Go:
    return LIST(Counting(at.game, find(tapped.name, _holder(request, at)[0].players, lambda each: each.name).someone))


@LIST.on(Give)
def give(request: Request, at: Counting, tapped: Give) -> None:
    navigation.run_anew(request, request.bot.features.commands["give"])


def _change_sheets(request: Request, party: Party, changes: Sequence[tuple[Member, Counted]]) -> None:
    steps = []
    for member, counted in changes:
        lookup.require_control(request, party, member)
        steps.append((member, Edit(member.name, member.name, with_counter(member.sheet, counted.counter, counted.new))))
    happening = party.play(steps)
    happening.events = [counted for _, counted in changes]
    play.record(request, party, happening, EntryKind.CHANGE)


def _change_the_chronicles(request: Request, party: Party, changed: TallyChanged) -> None:
    tables.require_gm(party.table, request.person)
    counters.change(party.table, changed.old, changed.new)
    tally = changed.new or changed.old
    seen_by = SeenBy.GM if tally and tally.hidden else seen_by_the_table(party.table)
    play.record(request, party, Happening([changed]), EntryKind.COUNTER, seen_by=seen_by)


def _change(request: Request, at: Counting, old: Tally, new: Tally | None) -> Go:
    party, member = _holder(request, at)
    if member:
        counted = Counted(Who.of(member.who), old.name, old.value, new.value if new else None)
        _change_sheets(request, party, [(member, counted)])
    else:
        _change_the_chronicles(request, party, TallyChanged(old, new))
    return COUNTER(replace(at, hidden=new.hidden)) if new else LIST(Counting(at.game, at.who))


@COUNTER.on(Add)
def add(request: Request, at: Counting, tapped: Add) -> Go:
    old = find(tapped.shown, _opened(request, at), repr)
    return _change(request, at, old, replace(old, value=old.value + tapped.amount))


@COUNTER.on(Reveal)
def reveal(request: Request, at: Counting, tapped: Reveal) -> Go:
    old = find(tapped.shown, (each for each in _opened(request, at) if each.hidden), repr)
    return _change(request, at, old, replace(old, hidden=False))


@COUNTER.on(Remove)
def remove(request: Request, at: Counting, tapped: Remove) -> Go:
    return _change(request, at, find(tapped.shown, _opened(request, at), repr), None)


def _meant_in_part(request: Request, member: Member | None, tallies: list[Tally], name: str) -> Tally | None:
    """Part of a name may as well be the name of a new counter, so it is asked about."""
    _, typed = request.words, words(name)
    alike = (each for each in tallies if all(is_among(word, words(each.name)) for word in typed))
    found = {f"{counter_lines.mark(each)} {each.name}": each for each in alike}
    if not found:
        return None
    labels = {key: counter_lines.tally(each) for key, each in found.items()} | {"other": _("Another counter")}
    question = _("Which one do you mean by “{word}”?", word=name)
    return found.get(request.ask(f"part {member.name if member else ''}", question, labels))


def _meant(request: Request, party: Party, member: Member | None, name: str) -> Tally | None:
    tallies, _ = _tallies(request, party, member), request.words
    names = named(name, [each.name for each in tallies])
    found = {f"{counter_lines.mark(each)} {each.name}": each for each in tallies if each.name in names}
    if not found:
        return _meant_in_part(request, member, tallies, name)
    if len(found) == 1:
        return next(iter(found.values()))
    labels = {key: counter_lines.tally(each) for key, each in found.items()}
    return found[request.ask(f"which {member.name if member else ''}", _("Which one?"), labels)]


def _may_be_a_characters(party: Party, name: str) -> bool:
    """With a slip in the character's name, "Iona thrones" reads as the name of a counter."""
    first, _, rest = name.partition(" ")
    return bool(rest and nearly(first, {each.name: each.name.split() for each in party.players}))


def _agrees_to_make(request: Request, typed: TypedCount) -> bool:
    """Asked where something may be misspelt, as a counter's name may be before a signed number."""
    _ = request.words
    require(typed.applied_to(0) >= 0, NoCounter.UNKNOWN, name=typed.name)
    question = _("There is no counter called “{name}” yet. Make it?", name=typed.name)
    if not request.private:
        # The GM may have a hidden one.
        question = _("The table knows no counter called “{name}”. Make it?", name=typed.name)
    return request.ask("make", question, {"yes": _("Make it"), "no": _("Cancel")}) == "yes"


def _count_on_sheets(request: Request, party: Party, members: list[Member], typed: TypedCount) -> None:
    require(typed.top is None, NoCounter.NO_TOP)
    changes = []
    for member in members:
        lookup.require_control(request, party, member)
        held = _meant(request, party, member, typed.name)
        if held is None and typed.signed and not _agrees_to_make(request, typed):
            return
        name, old = (held.name, held.value) if held else (typed.name, None)
        if typed.applied_to(old) != old:
            changes.append((member, Counted(Who.of(member.who), name, old, typed.applied_to(old), typed.reason)))
    require(changes, Why.NOTHING_TO_CHANGE)
    _change_sheets(request, party, changes)


def _count_for_the_chronicle(request: Request, party: Party, typed: TypedCount) -> Outcome:
    own = [each for each in party.players if each.belongs_to(request.person)]
    if own and not lookup.is_gm(request, party):
        raise Refusal(NoCounter.THE_TABLES, name=typed.name, example=f"/count {own[0].name} {typed.name} 10")
    tables.require_gm(party.table, request.person)
    old = _meant(request, party, None, typed.name)
    is_doubtful = typed.signed or _may_be_a_characters(party, typed.name)
    if old is None and is_doubtful and not _agrees_to_make(request, typed):
        return None
    start = old or Tally(typed.name, 0, hidden=request.private)
    new = replace(start, value=typed.applied_to(start.value), top=typed.top or start.top)
    require(new != old, Why.NOTHING_TO_CHANGE)
    _change_the_chronicles(request, party, TallyChanged(old, new, typed.reason))
    return COUNTER(Counting(party.rules.id, name=new.name, hidden=True)) if new.hidden and not old else None


def _unnamed(request: Request, party: Party, name: str) -> tuple[Party, list[Member]]:
    """Whose counter is meant when no character is named: the sender's own, or with no members the chronicle's."""
    is_gm = not party.table.private and lookup.is_gm(request, party)
    if is_gm:
        gm.check(request)
    party = lookup.party_of(request)
    own = [each for each in party.players if each.belongs_to(request.person) and named(name, each.sheet.counters)]
    if is_gm:
        return party, own[:1]
    is_the_chronicles = not name or named(name, [each.name for each in _tallies(request, party, None)])
    if is_the_chronicles and not own and not party.table.private:
        return party, []
    return lookup.named_or_own(request, "")[:2]


@feature.command("count", phrase("keep count of money, a threat or anything else"), who=anyone)
def count(request: Request, text: Everything) -> Outcome:
    party, members, rest = lookup.named(request, text)
    # A counter may begin like one of the game's templates, which keep nothing: "cultist alarm".
    if any(each.template for each in members):
        members, rest = [], text
    example = f"/count {request.words.about(party.rules.id).example('count')}"
    typed = parsing.read(rest, example) if rest else TypedCount("")
    if not members:
        party, members = _unnamed(request, party, typed.name)
    if typed.number is not None:
        if members:
            return _count_on_sheets(request, party, members, typed)
        return _count_for_the_chronicle(request, party, typed)
    if members[1:]:
        return LIST(Counting(party.rules.id))
    member = members[0] if members else None
    at = Counting(party.rules.id, member.someone if member else None)
    if not typed.name:
        return LIST(at)
    tally = _meant(request, party, member, typed.name)
    if tally is None:
        raise Refusal(NoCounter.UNKNOWN, name=typed.name)
    return COUNTER(replace(at, name=tally.name, hidden=tally.hidden))


offers_command(phrase("🪙 Counters"), "count", Row.UNDER_GM)
