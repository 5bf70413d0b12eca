"""/scene and End scene."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.chronicle.rest import EndScene, SceneEnded, SceneOpened
from core.refusal import Refusal, require
from tgbot.features.story.answers import answered
from tgbot.features.story.telling import is_secret
from tgbot.games.names import combatant_names
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import bold
from tgbot.i18n.matching import holding, resembling
from tgbot.kit import Back, Button, Close, Feature, Go, Request, Screen, Topic, View
from tgbot.kit.arguments import MAX_NARRATION, Everything
from tgbot.kit.guards import gm
from tgbot.kit.screens import button, grid, listed, switched, toggle
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing.names import Unclear
from tgbot.parsing.unreadable import Unreadable
from tgbot.parsing.who import Names, read_who
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind
from tgbot.services.party import Member, Party
from tgbot.services.story import scenes, story_clock
from tgbot.table import lookup, play
from tgbot.table.party_card import PARTY, SEATED, Row, offers_command

feature = Feature(topic=Topic.STORY)

_MAX_TITLE = 100


class NoScene(Reason):
    NOBODY = phrase("Nobody is free for this scene. Name who is in it after a colon: /scene {example}")
    NONE_TICKED = phrase("Nobody is ticked. Tick who is there, and reply to the card again.")
    NO_TITLE = phrase("A scene needs a title. For example: /scene {example}")
    GM_PART = phrase("Everyone reads a scene's heading, so it has no GM's part. Keep what follows // in a /note.")


@dataclass(frozen=True)
class NewScene:
    # The ids of the characters.
    who: tuple[int, ...]


class Include(Button, verb="include"):
    character: int
    on: bool


class CloseScene(Button, verb="end_scene"): ...


def _ids(members: Sequence[Member]) -> tuple[int, ...]:
    return tuple(each.someone.character for each in members)


def _living(party: Party) -> list[Member]:
    return [each for each in party.require_players() if each.character and party.rules.alive(each.sheet)]


def _at_hand(party: Party, members: Sequence[Member]) -> list[Member]:
    """Those who are not in another table's scene or fight."""
    away = [each for each, scene in scenes.whereabouts(party.table).items() if scene.table_id != party.table.id]
    return [each for each in members if not each.fights_elsewhere and each.someone.character not in away]


def _named(party: Party, line: str) -> tuple[str, list[Member]]:
    """The title, and those named after its last colon. With anything else there, the whole line is the title."""
    title, colon, who = line.rpartition(":")
    players = {each.name: each for each in party.require_players() if each.character}
    known = combatant_names(party.rules, (each.who for each in players.values()))
    everyone = tuple(each.name for each in _living(party))
    try:
        found, left_over = read_who(who.strip() if colon else "", Names(known, {}, everyone), roughly=False)
    except Unclear as unclear:
        raise unclear.after(f"{title}: ") from None
    return (title.strip(), [players[name] for name in found]) if found and not left_over else (line, [])


def _agrees_to_the_title(request: Request, party: Party, line: str) -> bool:
    """One wrong name would turn a list of names into a title, and bring everyone into the scene."""
    _, known = request.words, combatant_names(party.rules, (each.who for each in party.players))
    between = "|".join([",", *(f" {re.escape(word)} " for word in spellings(SHARED, "who_and")[1:])])
    parts = [each.strip() for each in re.split(between, line.rpartition(":")[2]) if each.strip()]
    wrong = [each for each in parts if not holding(each, known)]
    is_a_list = wrong != parts or any(resembling(each, known) for each in parts)
    if ":" not in line or not wrong or not is_a_list or _named(party, line)[1]:
        return True
    question = _("No player's character is called “{name}”. Is the whole line the title?", name=wrong[0])
    return request.ask("title", question, {"yes": _("Yes, with everyone there"), "no": _("Cancel")}) == "yes"


def _open(request: Request, text: str, otherwise: Sequence[Member]) -> None:
    """The lines below the first describe the scene."""
    party, example = lookup.party_of(request), request.words.about(request.game).example("scene")
    line, _, description = text.partition("\n")
    require(len(text) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    require(not request.private or "//" not in text.replace("://", ""), NoScene.GM_PART)
    title, members = _named(party, " ".join(line.split()))
    members = members or list(otherwise)
    require(title, NoScene.NO_TITLE, example=example)
    require(len(title) <= _MAX_TITLE, Unreadable.TOO_LONG, limit=_MAX_TITLE)
    if not members:
        raise Refusal(NoScene.NONE_TICKED if _at_hand(party, _living(party)) else NoScene.NOBODY, example=example)
    for each in members:
        require(not each.fighting, Denied.ALREADY_FIGHTING)
        require(not each.fights_elsewhere, Denied.IN_ANOTHER_FIGHT, name=each.name)
    names = tuple(each.name for each in members)
    opened = SceneOpened(title, names, party.table.chronicle.night, story_clock.read(party.table), description)
    happening = party.play([(each, EndScene(each.name)) for each in members], opened)
    entry = play.record(request, party, happening, EntryKind.CHANGE)
    scenes.begin(entry, opened, _ids(members))
    if is_secret(request):
        _ = request.words
        request.say(_("Posted to the group."))


def _draw(view: View, new: NewScene) -> Screen:
    _ = view.words
    living = {each.someone.character: each.name for each in _living(lookup.party_of(view))}
    ticks = (button(toggle(name, each in new.who), Include(each, each not in new.who)) for each, name in living.items())
    return Screen(
        [bold(_("🎬 A new scene")), _("Tick who is there, and reply to this message with its title.")],
        [*grid(listed(ticks), most=2), [button(_("Cancel"), Back())]],
    )


OPENING = feature.state("opening_a_scene", NewScene, who=gm, draw=_draw, card=TABLE_MENU)
OPENING.on(Back)(lambda request, new, tapped: Close())
offers_command(phrase("🎬 Scene"), "scene", Row.UNDER_GM)
SEATED.offers(phrase("End scene"), CloseScene(), Row.GM, order=3)


@OPENING.on(Include)
def include(request: Request, new: NewScene, tapped: Include) -> Go:
    return OPENING(NewScene(switched(new.who, tapped.character, tapped.on)))


@answered(feature, OPENING)
def take_the_title(request: Request, new: NewScene) -> None:
    ticked = [each for each in lookup.party_of(request).players if each.someone.character in new.who]
    request.stand_for("scene")
    _open(request, request.text.strip(), ticked)


@feature.command("scene", phrase("open a scene: its title, and who is there"), who=gm)
def scene(request: Request, text: Everything) -> Go | None:
    party = lookup.party_of(request)
    at_hand = _at_hand(party, _living(party))
    if not text:
        return OPENING(NewScene(_ids(at_hand)))
    require(len(text) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    if _agrees_to_the_title(request, party, " ".join(text.partition("\n")[0].split())):
        _open(request, text, at_hand)
    return None


@PARTY.on(CloseScene, who=gm)
def end_scene(request: Request, tapped: CloseScene) -> None:
    """With no scene open, it still ends the effects that last for one."""
    require(not request.running, Denied.ALREADY_FIGHTING)
    party = lookup.party_of(request)
    ending = scenes.newest(party.table)
    here = _at_hand(party, party.in_scene if ending else party.require_players())
    happening = party.play([(each, EndScene(each.name)) for each in here], SceneEnded(ending.title if ending else ""))
    entry = play.record(request, party, happening, EntryKind.CHANGE)
    if ending:
        scenes.end(entry, ending)
