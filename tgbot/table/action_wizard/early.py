"""A command that comes before its turn is offered as a plan."""

from core.refusal import require
from tgbot.kit import Request, navigation
from tgbot.kit.guards import Guard, actor
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight

_EARLY = "early"


def is_early(request: Request) -> bool:
    """The sender has a character in the fight, and the turn is not theirs to take."""
    request.find_fight(request.groups)
    fight = request.fight
    return not fight.controls(request.person, fight.actor) and bool(fight.played_by(request.person))


actor_or_early = Guard(lambda request: is_early(request) or actor.check(request))


def _moment(fight: StoredFight) -> str:
    return f"{fight.row.id} {fight.row.version}"


def plan_instead(request: Request, fight: StoredFight, args: str, below: str) -> None:
    """Run /plan, which calls `confirm` once it has read the words: nonsense is refused before the question."""
    request.turn_to(fight.table, fight)
    navigation.run_anew(request, request.bot.features.commands["plan"], args, below, {_EARLY: _moment(fight)})


def confirm(request: Request) -> None:
    """Asks nothing of someone who typed /plan. The question goes out of date when the fight moves on."""
    _, fight = request.words, request.fight
    if _EARLY in request.chosen:
        require(request.chosen[_EARLY] == _moment(fight), Denied.OLD_BUTTON)
        question = _("It is {name}'s turn. Keep this as a plan for yours?", name=fight.actor.name)
        request.ask("plan", question, {"keep": _("📝 Plan")})
