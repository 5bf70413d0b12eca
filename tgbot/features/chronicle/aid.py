"""/aid: a medic's work between fights."""

from core.fight.contract import AnyRuleset, Choice
from core.fight.engine import legal_choices, obstacle
from core.refusal import Why, require
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line, dotted
from tgbot.kit import Feature, Request, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.buttons import key_of
from tgbot.kit.guards import anyone
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup, play
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.LEDGER)


class NoAid(Reason):
    NOT_IN_THIS_GAME = phrase("This game has no first aid. Wounds heal with /rest.")
    NO_MEDIC = phrase("This takes a character of yours who is trained in Medicae and able to act.")
    NO_WOUND = phrase("There is no untreated wound: {names}.")


def _has_medics(rules: AnyRuleset) -> bool:
    return "medicae" in rules.checks.traits(rules.form.blank)


def _free(party: Party) -> list[Member]:
    return [each for each in party.players if not each.fights_elsewhere]


def _treatments(party: Party, medic: Member, patients: list[Member]) -> list[Choice]:
    offered = party.rules.treatments(medic.who, [each.who for each in patients])
    return legal_choices(party.rules, party.around(medic, patients), offered)


def _lacks_only_a_wound(party: Party, medic: Member, patients: list[Member]) -> bool:
    offered = party.rules.treatments(medic.who, [each.who for each in patients])
    fight = party.around(medic, patients)
    return any(obstacle(party.rules, fight, each.step) is Why.NOTHING_TO_CHANGE for each in offered)


@feature.command("aid", phrase("give first aid or extended care"), who=anyone, fits=_has_medics, acts=True)
def aid(request: Request, text: Everything) -> None:
    party = Party(request.find_table(request.groups), request.dice)
    require(_has_medics(party.rules), NoAid.NOT_IN_THIS_GAME)
    require(party.fight is None, Denied.ALREADY_FIGHTING)
    named, rest = lookup.Roster(request, party).read(text)
    require(not rest, Unreadable.LEFT_OVER, text=rest, example="/aid")
    free = _free(party)
    for each in named:
        require(each in party.players, Denied.NOT_A_PLAYER, name=each.name)
        require(each in free, Denied.IN_ANOTHER_FIGHT, name=each.name)
    _, patients = request.words.about(party.rules.id), named or free
    medics = [each for each in free if each.belongs_to(request.person) or lookup.is_gm(request, party)]
    offers = {
        key_of(f"{medic.name} {choice.key} {choice.about}"): (medic, choice)
        for medic in medics
        for choice in _treatments(party, medic, patients)
    }
    require(offers or any(_lacks_only_a_wound(party, each, patients) for each in medics), NoAid.NO_MEDIC)
    require(offers, NoAid.NO_WOUND, names=", ".join(each.name for each in patients))
    labels: dict[str, Line] = {
        key: dotted(_.menu(choice.key), f"{medic.name} → {choice.about.name}" if choice.about else medic.name)
        for key, (medic, choice) in offers.items()
    }
    medic, choice = offers[request.ask("treatment", _("Which treatment?"), labels)]
    play.play(request, party, [(medic, choice.step)], others=patients)


def _anyone_could_help(view: View) -> bool:
    party = lookup.party_of(view)
    return party.fight is None and any(_treatments(party, each, _free(party)) for each in _free(party))


offers_command(phrase("🩹 Aid"), "aid", Row.UNDER_MORE, order=5, when=_anyone_could_help)
