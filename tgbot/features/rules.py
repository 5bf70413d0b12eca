"""/rules."""

from core.rulesets import RULESETS
from tgbot.cards.sheet import current_character
from tgbot.games import reference
from tgbot.games.registry import GAMES
from tgbot.i18n.language import phrase
from tgbot.i18n.matching import exactly, matches
from tgbot.kit import Feature, Request
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing.names import Unclear

feature = Feature()

_MOST_OFFERED = 12


@feature.command("rules", phrase("look up a weapon or a rule"), who=anyone)
def rules(request: Request, word: Everything) -> None:
    """The game that is played here is asked first, and an exact name in any game beats a rough one."""
    _ = request.words
    if not word:
        return request.say(_("Name a weapon, armour, health level, action or rule. For example: /rules cover"))
    character = current_character(request) if request.private else None
    games = dict.fromkeys((character.ruleset if character else request.table.ruleset, *RULESETS))
    searches = ((game, search(word, reference.topics(game))) for search in (exactly, matches) for game in games)
    game, found = next(((game, found) for game, found in searches if found), (request.table.ruleset, []))
    _ = _.about(game)
    if len(found) != 1:
        raise Unclear(word, [reference.title(_, key) for key in found[:_MOST_OFFERED]], fitting=bool(found))
    return request.say(*reference.entry(_, found[0], GAMES[game].reference))
