"""Many attacks told in brief: a chain as a line a turn with its dice in a quote, a volley as a line a target."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from core.fight.events import EffectGained, Event, Moved, Notice, RoundBegan, Turn, Who
from core.refusal import Refusal
from tgbot.games.audience import Audience
from tgbot.games.gist import Gist
from tgbot.games.refusals import REASONS, explain
from tgbot.i18n.markup import BLANK, Line, bold, dotted, expandable, fits, join, mention, spaced, struck, unstressed
from tgbot.services.fights import StoredFight
from tgbot.services.story_parts import DroppedPlan, StoryPart, reason_key
from tgbot.storage.models import Person
from tgbot.table import story
from tgbot.table.numbering import numbered

_REASONS = {reason_key(why): why for why in REASONS}
_FEWEST_ATTACKS = 3
# A power, its roll, the target's resistance and the effect.
_MOST_LINES = 4


def _gist(audience: Audience, happened: Iterable[Event]) -> Gist:
    shared = [event for whole in happened if (event := audience.share_of(whole))]
    return audience.game.gist(audience.words, shared)


def _first_lines(audience: Audience, happened: Iterable[Event]) -> list[Line]:
    return [line for event in happened if (line := next(filter(None, story.tell(audience, event)), None))]


def _is_skip(event: Event) -> bool:
    return isinstance(event, Notice) and event.what in (Turn.SKIPPED, Turn.SKIPPED_AWAY)


def _turn(audience: Audience, happened: Sequence[Event]) -> list[Line]:
    """Its attacks, or else what was done and what came of it. Then any turns that were skipped after it."""
    gist, own = _gist(audience, happened), [each for each in happened if not _is_skip(each)]
    health = dict(gist.health)
    attacks: list[Line] = [
        dotted(join(": ", [f"⚔️ {by} → {target}", join(", ", results)]), health.pop(target, None))
        for (by, target), results in gist.attacks.items()
    ]
    if attacks:
        lines = [*_first_lines(audience, (each for each in own if isinstance(each, Moved))), *attacks]
    else:
        outcomes = (each for each in own if isinstance(each, (Notice, Moved, EffectGained, *audience.game.outcomes)))
        lines = [*dict.fromkeys([*_first_lines(audience, own)[:1], *_first_lines(audience, outcomes)])][:_MOST_LINES]
    lines += [line for each in health.items() if (line := join(": ", each)) not in lines]
    return [*lines, *story.tap(audience, filter(_is_skip, happened))]


def _by_round(audience: Audience, happened: Sequence[Event], *, more_follows: bool) -> Iterator[Line]:
    """A turn's events may run on into the next round, which gets a heading if anything is told of it."""
    _ = audience.words
    at = next((at for at, each in enumerate(happened) if isinstance(each, RoundBegan)), len(happened))
    yield from _turn(audience, happened[:at])
    if at < len(happened) and isinstance(began := happened[at], RoundBegan):
        later = _turn(audience, happened[at + 1 :])
        if later or more_follows:
            yield from [bold(_("Round {n}", n=began.round)), *later]


def unreachable_player(fight: StoredFight, who: Who) -> Person | None:
    """The combatant's player, if the bot cannot write to them in private."""
    players = (fight.player(each) for each in fight.state.combatants if each.name == who.name)
    return next((each for each in players if each and not each.reachable), None)


def _dropped(audience: Audience, fight: StoredFight, plan: DroppedPlan) -> Line:
    """Why an NPC cannot do something may give its numbers away."""
    _, why, player = audience.words, _REASONS.get(plan.why), unreachable_player(fight, plan.who)
    reason = explain(_, Refusal(why, **plan.details)) if why and (audience.sees_npcs or not plan.who.npc) else None
    name = mention(plan.who.name, player.id) if player else plan.who.name
    return spaced(_("📝 {who}: the plan is dropped.", who=name), reason)


def _summary(audience: Audience, fight: StoredFight, parts: Sequence[StoryPart]) -> Iterator[Line]:
    _ = audience.words
    for at, part in enumerate(parts):
        [link] = part.links
        more_follows = any(later.events for later in parts[at + 1 :])
        lines: list[Line] = []
        if link.by_hand:
            yield from [*story.as_it_stands(audience, part), BLANK]
            began = (each for each in part.events if isinstance(each, RoundBegan) and more_follows)
            lines += (bold(_("Round {n}", n=each.round)) for each in began)
        else:
            lines += story.tap(audience, (), part.narration)
            lines += _by_round(audience, part.events, more_follows=more_follows)
        lines += (_dropped(audience, fight, plan) for plan in link.dropped)
        yield from map(struck, lines) if part.undone or part.rewound else lines


def _dice(audience: Audience, parts: Sequence[StoryPart]) -> list[Line]:
    rolled = (StoryPart(part.events, "", part.undone, part.rewound) for part in parts if not part.links[0].by_hand)
    return [line for part in rolled for line in story.as_it_stands(audience, part) if line]


def hurt_players(fight: StoredFight, told: StoryPart) -> list[Line]:
    ids = dict.fromkeys(id_ for link in told.links for id_ in link.hurt if not told.undone)
    hurt = filter(None, map(fight.state.get, ids))
    return [mention(who.name, player.id) for who in hurt if (player := fight.player(who))]


def tell(audience: Audience, fight: StoredFight, told: StoryPart) -> list[Line]:
    """A chain of turns. What a person did by hand is told in full."""
    _, parts = audience.words, told.parts()
    lines = [BLANK, *_summary(audience, fight, parts)]
    if hurt := hurt_players(fight, told):
        lines.append(_("🩹 Hurt: {names}", names=join(", ", hurt)))
    dice = _dice(audience, parts)
    if all(line in lines for line in dice):
        return lines
    # Telegram allows a message only so many pieces of formatting.
    return [*lines, expandable(dice if fits([*lines, *dice]) else map(unstressed, dice))]


def in_brief(audience: Audience, taps: Sequence[StoryPart]) -> list[Line]:
    """Nothing unless people made several attacks by hand, since a chain's own turns are brief already."""
    parts = [part for tap in taps if not tap.undone for part in (tap.parts() if tap.links else [tap])]
    by_hand = (part for part in parts if not part.links or part.links[0].by_hand)
    if len(_gist(audience, (event for part in by_hand for event in part.standing)).attacks) < _FEWEST_ATTACKS:
        return []
    gist = _gist(audience, (event for part in parts for event in part.standing))
    attackers = defaultdict(list)
    for by, target in gist.attacks:
        attackers[target].append(by)
    lines = [line for part in parts for line in story.tap(audience, (), part.narration)]
    for target, names in attackers.items():
        results = join(", ", (each for by in names for each in gist.attacks[by, target]))
        lines.append(join(": ", [spaced(f"⚔️ {numbered(names, 2)} →", bold(target)), results]))
    return [*lines, *(join(": ", each) for each in gist.health.items())]
