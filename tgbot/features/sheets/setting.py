"""/set: typed edits of the named characters' sheets."""

from typing import Any

from core.fight.roster import Edit
from core.refusal import Refusal, Why, require
from tgbot.delivery import jobs
from tgbot.features.sheets import approving
from tgbot.features.sheets.edits import heading, label, over_limit, write_and_report
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import bold, join
from tgbot.kit import Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing import typed_edits
from tgbot.parsing.typed_edits import Question
from tgbot.services.characters import OpenSheet
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Member, Party
from tgbot.table import entries, lookup, play

feature = Feature(topic=Topic.TABLE)


class NotSet(Reason):
    NO_EDITS = phrase("Say what to change, as you would type it at a sheet: {example}")
    SECRET = phrase("{name}: nothing has changed, and I cannot say why here. Send the same command to me in private.")
    MIXED = phrase("Change secret NPCs in a separate command.")


def _read(request: Request, party: Party, member: Member, text: str) -> Any:
    _, answers = request.words.about(party.rules.id), dict(request.chosen)
    return request.wait_for(jobs.parse(typed_edits.read, _, party.rules, member.sheet, text, answers))


def _openly(request: Request, party: Party, member: Member, text: str) -> Any:
    _, form = request.words.about(party.rules.id), party.rules.form
    changed = _read(request, party, member, text)
    if isinstance(changed, Question):
        # An answer that was given for someone else may not fit this sheet.
        request.forget_answer(changed.text)
        question = join("\n", [bold(member.name), *heading(_, form, member.sheet, changed)])
        request.ask(changed.text, question, {each.id: label(_, form, member.sheet, each) for each in changed.options})
    return changed


def _secretly(request: Request, party: Party, member: Member, text: str) -> Any:
    """Read an edit of a secret NPC. Any refusal or question is replaced, since it would reveal the sheet."""
    try:
        changed = _read(request, party, member, text)
    except Refusal:
        raise Refusal(NotSet.SECRET, name=member.name) from None
    require(not isinstance(changed, Question), NotSet.SECRET, name=member.name)
    return changed


def _set_in_secret(request: Request, party: Party, members: list[Member], text: str) -> None:
    """Edit secret NPCs. The reply is the same whether or not anything changed."""
    _ = request.words
    steps = [(each, Edit(each.name, each.name, _secretly(request, party, each, text))) for each in members]
    entry = play.keep(request, party, party.play(steps), EntryKind.CHANGE, seen_by=SeenBy.GM)
    done = _("✏️ {who}, sheet edited", who=", ".join(each.name for each in members))
    entries.post(entry, request.chat_id, request.thread_id, [done], request.reply_to)


@feature.command("set", phrase("change a sheet: a trait, a counter or gear"), who=anyone)
def set_traits(request: Request, text: Everything) -> None:
    party, members, rest = lookup.named_or_own(request, text)
    _, form = request.words.about(party.rules.id), party.rules.form
    require(rest, NotSet.NO_EDITS, example=f"/set {_.example('set')}")
    hidden = [each for each in members if not lookup.audience(request, party).sees(each.who)]
    if hidden:
        require(hidden == members, NotSet.MIXED)
        return _set_in_secret(request, party, members, rest)
    sheets = [(each, _openly(request, party, each, rest)) for each in members]
    require(any(sheet != each.sheet for each, sheet in sheets), Why.NOTHING_TO_CHANGE)
    [first, *others] = members
    if request.private and not others and first.character and first.belongs_to(request.person) and not first.who.npc:
        return write_and_report(request, OpenSheet(first.character, request.dice), sheets[0][1])
    play.play(request, party, [(each, Edit(each.name, each.name, sheet)) for each, sheet in sheets])
    for member, sheet in sheets:
        if over := over_limit(_, form, member.sheet, sheet):
            request.say(*over)
        if member.character:
            approving.report(request, member.character, form.rating_changes(member.sheet, sheet))
    return None
