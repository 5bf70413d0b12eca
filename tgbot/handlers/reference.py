"""/rules."""

from core.rulesets import RULESETS
from tgbot.games import reference
from tgbot.games.audience import VIEWS
from tgbot.handlers import arguments, desk
from tgbot.handlers.visit import Visit
from tgbot.i18n.matching import exactly, matches

_MOST_OFFERED = 12


def rules(visit: Visit) -> None:
    """The game that is played here is asked first, and an exact name in any game beats a rough one."""
    _, word = visit.words, visit.args
    if not word:
        return visit.say(_("Name a weapon, armour, health level, action or rule. For example: /rules cover"))
    character = desk.current_character(visit) if visit.private else None
    games = dict.fromkeys((character.ruleset if character else visit.table.ruleset, *RULESETS))
    searches = ((game, search(word, reference.topics(game))) for search in (exactly, matches) for game in games)
    game, found = next(((game, found) for game, found in searches if found), (visit.table.ruleset, []))
    _ = _.about(game)
    if len(found) != 1:
        raise arguments.Unclear(word, [reference.title(_, key) for key in found[:_MOST_OFFERED]], fitting=bool(found))
    return visit.say(*reference.entry(_, found[0], VIEWS[game].reference))
