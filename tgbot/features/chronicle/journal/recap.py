"""/recap: what waits for a person, and what has happened since they last acted or asked, on one screen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from core.refusal import require
from tgbot.features.chronicle.journal.digest import Digest
from tgbot.i18n.folding import folded, spare
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, linked, spaced
from tgbot.kit import Button, Feature, Go, Outcome, Request, Screen, Topic, View, cards, navigation
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button
from tgbot.services import fights, journal, tables
from tgbot.services.by_post import attendance
from tgbot.services.journal import Part
from tgbot.services.seating import parties
from tgbot.services.tables import Table
from tgbot.table import waits
from tgbot.table.fight_card.combatants import NAME_SHOWN
from tgbot.table.journal_card import JOURNAL, reader_of
from tgbot.table.party_card import Row, offers_command
from tgbot.table.time_lines import night

feature = Feature(topic=Topic.TABLE)

_HEADINGS = {
    Part.SCENES: phrase("🎬 Scenes"),
    Part.NOTES: phrase("🗂 Notes"),
    Part.OUTCOMES: phrase("🏁 Outcomes"),
    Part.SHEET: phrase("📜 Your sheet"),
}
_WAITS_SHOWN = 3
# In lines: the buttons, the pointer to Earlier, the table's name for someone who has several, and what emoji add.
_KEPT_FREE = 6


class NoRecap(Reason):
    NO_SEAT = phrase("A recap is for those who have a character at the table. Send /join in the group to get one.")


@dataclass(frozen=True)
class Recap:
    # The entries after the first, up to the second, are new to the reader.
    since: int
    until: int
    # For each page turned back: by part, the entry that it ends before.
    turned: tuple[tuple[int, ...], ...] = ()


class Earlier(Button, verb="earlier"):
    # The page that it leads to, so that a second tap turns no further.
    page: int
    scenes: int
    notes: int
    outcomes: int
    sheet: int


class Later(Button, verb="later"):
    page: int


class OpenJournal(Button, verb="journal"): ...


class Item(NamedTuple):
    line: Line
    # Its id. A fight that is going on has no entry yet, and takes the next id.
    entry: int


Page = dict[Part, list[Item]]


def _waiting(view: View, _: Words) -> list[Line]:
    table, person = view.game_table, view.person
    own = [each for each in waits.of_chronicle(view, table) if each.person_id == person.id]
    lines: list[Line] = [linked(each.told(_), each.link) if each.link else each.told(_) for each in own[:_WAITS_SHOWN]]
    lines += [_("… and {n} more", n=len(own[_WAITS_SHOWN:]))] if own[_WAITS_SHOWN:] else []
    seated = parties.seated(table, person, table.ruleset)
    if seated and attendance.is_away(table, seated):
        lines.append(_("💤 {name} is away. To come back, act or send /join.", name=clip(seated.name, NAME_SHOWN)))
    return lines or [_("Nothing waits for you.")]


def _items(view: View, digest: Digest, part: Part, after: int, before: int) -> Iterator[Item]:
    for entry in journal.of_part(reader_of(view), part, after, before):
        if line := digest.of(part, entry):
            yield Item(line, entry.id)


def _running(view: View, digest: Digest, part: Part, at: Recap) -> Iterator[Item]:
    if part not in (Part.OUTCOMES, Part.SHEET):
        return
    for table in tables.of_chronicle(view.game_table):
        fight = fights.running(table, view.dice)
        if fight and fight.state.opened and (line := digest.of_running(part, fight)):
            yield Item(line, at.until + 1)


def _written(_: Words, page: Page) -> list[Line]:
    lines: list[Line] = []
    for part, items in page.items():
        if items:
            lines += [BLANK, bold(_.say(_HEADINGS[part])), *(spaced("•", each.line) for each in reversed(items))]
    return lines


def _fill(_: Words, top: list[Line], sources: dict[Part, Iterator[Item]]) -> tuple[Page, bool]:
    """The parts take turns, from their newest, so that none crowds out another. Also returns whether any has more."""
    page: Page = {part: [] for part in Part}
    has_more = False
    while sources:
        for part, source in list(sources.items()):
            item = next(source, None)
            if item and spare([*top, *_written(_, page | {part: [*page[part], item]})]) >= _KEPT_FREE:
                page[part].append(item)
            else:
                has_more |= bool(item)
                del sources[part]
    return page, has_more


def _draw(view: View, at: Recap) -> Screen:
    _ = view.words.about(view.game)
    digest = Digest(_, reader_of(view))
    ends = dict(zip(Part, at.turned[-1], strict=True)) if at.turned else dict.fromkeys(Part, at.until + 1)

    def since(after: int) -> dict[Part, Iterator[Item]]:
        return {part: _items(view, digest, part, after, ends[part]) for part in Part}

    title = _("📰 What is new") if at.since else _("📰 The story so far")
    top: list[Line] = [dotted(bold(title), night(_, view.game_table.night))]
    sources = since(at.since)
    if not at.turned:
        top += _waiting(view, _)
        sources = {part: chain(_running(view, digest, part, at), items) for part, items in sources.items()}
    page, has_more = _fill(_, top, sources)
    # Earlier also leads to what they know already, so the button alone does not say that they are missing something.
    overflow = [italic(_("… and more under Earlier."))] if has_more else []
    if at.turned and not any(page.values()):
        top = [bold(_("📰 Before that"))]
        page, has_more = _fill(_, top, since(0))
    elif not has_more and at.since:
        older = (_items(view, digest, part, 0, min(ends[part], at.since + 1)) for part in Part)
        has_more = any(chain.from_iterable(older))
        overflow = [italic(_("Older events are under Earlier."))] if has_more else []
    nothing = _("Nothing new since you last acted or asked.") if at.since else _("Nothing to tell yet.")
    lines = _written(_, page) or [BLANK, italic(nothing)]
    following = (page[part][-1].entry if page[part] else ends[part] for part in Part)
    turns = [button(_("‹ Earlier"), Earlier(len(at.turned) + 1, *following))] if has_more else []
    turns += [button(_("Later ›"), Later(len(at.turned) - 1))] if at.turned else []
    rows = [[*turns, button(_("📖 Journal"), OpenJournal())]]
    return Screen(folded([*top, *lines, *overflow], rows), rows)


RECAP = feature.state("catching_up", Recap, who=anyone, draw=_draw, card=JOURNAL, at_rest=True)
offers_command(phrase("📰 Recap"), "recap", Row.UNDER_MORE, order=8)


def _begin(request: Request, table: Table) -> Go:
    return RECAP(Recap(*attendance.catch_up(table, request.person)))


@feature.command("recap", phrase("what you have missed, in private"), who=anyone, acts=True)
def recap(request: Request) -> Outcome:
    _, person, table = request.words, request.person, request.find_table(request.groups)
    require(table in tables.of_person(person), NoRecap.NO_SEAT)
    if request.private:
        return _begin(request, table)
    payload = f"recap_{table.id}"
    if person.reachable:
        go = _begin(request, table)
        card = cards.open_card(person.id, 0, JOURNAL, table=table)
        cards.draw(card, go, go.screen(request.of_table(person.id, 0, table)), person.id)
        return request.respond(_("The recap is in our private chat."))
    if request.tap:
        return request.open_private_chat(payload)
    return navigation.send_to_private_chat(request, payload)


@feature.link("recap")
def follow_link(request: Request, table_id: int) -> Go:
    seated_at = {each.id: each for each in request.groups}
    require(table_id in seated_at, NoRecap.NO_SEAT)
    return _begin(request, request.turn_to(seated_at[table_id]))


@RECAP.on(Earlier)
def turn_back(request: Request, at: Recap, tapped: Earlier) -> Go:
    ends = tapped.scenes, tapped.notes, tapped.outcomes, tapped.sheet
    return RECAP(replace(at, turned=(*at.turned[: tapped.page - 1], ends)))


@RECAP.on(OpenJournal)
def open_journal(request: Request, at: Recap, tapped: OpenJournal) -> None:
    navigation.run_anew(request, request.bot.features.commands["journal"])


RECAP.on(Later)(lambda request, at, tapped: RECAP(replace(at, turned=at.turned[: tapped.page])))
