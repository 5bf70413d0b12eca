"""/rules."""

from core.rulesets import RULESETS
from tgbot.games import reference
from tgbot.games.registry import GAMES
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import dotted
from tgbot.i18n.matching import exactly, matches
from tgbot.kit import Feature, Request
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing.names import Unclear
from tgbot.table.sheet_card import character_in_view

feature = Feature()

_MOST_OFFERED = 12


@feature.command("rules", phrase("look up a weapon or a rule"), who=anyone, needs_a_table=False)
def rules(request: Request, word: Everything) -> None:
    """The game that is played here is asked first, and an exact name in any game beats a rough one."""
    _ = request.words
    if not word:
        return request.say(_("Name a weapon, armour, health level, action or rule. For example: /rules cover"))
    character = character_in_view(request) if request.private and not request.on_screen else None
    played = character.ruleset if character else request.game
    games = dict.fromkeys((played, *RULESETS))
    searches = ((game, search(word, reference.topics(game))) for search in (exactly, matches) for game in games)
    game, found = next(((game, found) for game, found in searches if found), (played, []))
    _ = _.about(game)
    if len(found) != 1:
        raise Unclear(word, [reference.title(_, key) for key in found[:_MOST_OFFERED]], fitting=bool(found))
    title, *lines = reference.entry(_, found[0], GAMES[game].reference)
    # Another game's rule must not pass for this one's.
    return request.say(dotted(title, _.menu("game") if game != played else None), *lines)
