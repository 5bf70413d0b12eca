"""A story of many attacks in brief: a line for each target."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tgbot.games.audience import Audience
from tgbot.games.gist import Gist
from tgbot.i18n.markup import Line, bold, join, spaced
from tgbot.services.story_parts import StoryPart
from tgbot.table import story
from tgbot.table.fight_card.combatants import numbered

_FEWEST_ATTACKS = 3


def _gist(audience: Audience, taps: Iterable[StoryPart]) -> Gist:
    shared = [event for tap in taps for whole in tap.standing if (event := audience.share_of(whole))]
    return audience.game.gist(audience.words, shared)


def in_brief(audience: Audience, taps: Sequence[StoryPart]) -> list[Line]:
    """Nothing unless people made several attacks by hand, since a chain's own turns are brief already."""
    parts = [part for tap in taps if not tap.undone for part in (tap.parts() if tap.links else [tap])]
    by_hand = (part for part in parts if not part.links or part.links[0].by_hand)
    if len(_gist(audience, by_hand).attacks) < _FEWEST_ATTACKS:
        return []
    gist, attackers = _gist(audience, parts), defaultdict(list)
    for by, target in gist.attacks:
        attackers[target].append(by)
    lines = [line for part in parts for line in story.tap(audience, (), part.narration)]
    for target, names in attackers.items():
        results = join(", ", (each for by in names for each in gist.attacks[by, target]))
        lines.append(join(": ", [spaced(f"⚔️ {numbered(names, 2)} →", bold(target)), results]))
    return [*lines, *(join(": ", each) for each in gist.health.items())]
