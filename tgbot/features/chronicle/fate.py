"""/recover and /evening: Fate that heals, and Fate that comes back."""

from core.fight.contract import AnyRuleset
from core.refusal import Refusal, Why, require
from tgbot.features.chronicle.ledger import refills, require_in_game
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Feature, Request, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, gm
from tgbot.parsing.unreadable import Unreadable
from tgbot.table import lookup, play
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.LEDGER)

_FATE = "fate"


class NoRecovery(Reason):
    NONE_SPENT = phrase("Everyone has all their Fate already.")
    NO_FATE = phrase("{name} has no Fate point to spend.")
    NO_WOUND = phrase("{name} has no wound to heal.")


def _has_fate(rules: AnyRuleset) -> bool:
    return _FATE in rules.form.points


@feature.command("recover", phrase("spend Fate to heal 1d5 wounds"), who=anyone, fits=_has_fate, acts=True)
def recover(request: Request, text: Everything) -> None:
    party, members, rest = lookup.named_or_own(request, text, roughly=True)
    require_in_game(_FATE, party.rules)
    require(not rest, Unreadable.LEFT_OVER, text=rest, example="/recover")
    steps = []
    for each in members:
        require(party.rules.alive(each.sheet), Why.CANNOT_ACT, name=each.name)
        if (step := party.rules.recovery(each.who)) is None:
            lookup.audience(request, party).require_sees(each.who)
            left, _most = party.rules.form.points_left(each.sheet, _FATE)
            raise Refusal(NoRecovery.NO_WOUND if left else NoRecovery.NO_FATE, name=each.name)
        steps.append((each, step))
    play.play(request, party, steps)


@feature.command("evening", phrase("a new game evening: everyone's Fate returns"), who=gm, fits=_has_fate, acts=True)
def evening(request: Request) -> None:
    party = lookup.party_of(request)
    require_in_game(_FATE, party.rules)
    steps = refills(party, party.require_players(), _FATE)
    require(steps, NoRecovery.NONE_SPENT)
    play.play(request, party, steps)


def _anyone_has_spent(view: View) -> bool:
    party = lookup.party_of(view)
    return bool(refills(party, party.players, _FATE))


def _anyone_could_recover(view: View) -> bool:
    party = lookup.party_of(view)
    return any(party.rules.recovery(each.who) for each in party.players)


offers_command(phrase("✨ Heal 1d5"), "recover", Row.UNDER_MORE, order=4, when=_anyone_could_recover)
offers_command(phrase("New evening"), "evening", Row.UNDER_GM, order=1, when=_anyone_has_spent)
