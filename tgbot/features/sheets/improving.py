"""Improve: spending XP at one's sheet."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from core.chronicle.experience import Improve
from core.refusal import Refusal, require
from core.sheet.experience import Offer
from core.sheet.sheet import MAX_XP
from tgbot.features.sheets import edits
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, bold, dotted, italic
from tgbot.kit import Back, Button, Chats, Feature, Go, Request, Screen, Topic, View, find
from tgbot.kit.buttons import key_of
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import back, button, grid, paginate
from tgbot.parsing.arguments import Text
from tgbot.parsing.names import amount
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import chronicle
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.denials import Denied
from tgbot.table import lookup, play, story
from tgbot.table.sheet_card import SHEET, SUMMARY, Open, Row, current_character, opened, own_by_name

feature = Feature(topic=Topic.SHEETS)

_ON_A_PAGE = 9


class NotImproved(Reason):
    NOT_A_NAME = phrase("/improve takes only a name, not “{text}”. Send it bare, and tap what you want to buy.")


@dataclass(frozen=True)
class Improving(Open):
    _: KW_ONLY
    # The entry of the last purchase, for Undo.
    bought: int | None = None


@dataclass(frozen=True)
class Browsing(Improving):
    section: str
    _: KW_ONLY
    page: int = 0


@dataclass(frozen=True)
class Pricing(Browsing):
    offer: str


class OpenOffers(Button, verb="improve"): ...


class Browse(Button, verb="offers"):
    section: str
    page: int = 0


class Pick(Button, verb="pick"):
    offer: str


class Pay(Button, verb="pay"):
    offer: str
    price: int


class UndoPurchase(Button, verb="unbuy"):
    entry: int


def _key(offer: Offer) -> str:
    """An offer's key. It has the rating and the price, so that a second tap does not buy the next dot."""
    return f"{offer.change.key} {offer.change.new} {offer.price}"


def _offers(sheet: OpenSheet) -> list[Offer]:
    return list(sheet.rules.experience.offers(sheet.sheet))


def _heading(_: Words, sheet: OpenSheet) -> Line:
    return dotted(bold(sheet.name), _("XP to spend: {n}", n=sheet.sheet.xp))


def _label(_: Words, offer: Offer) -> Line:
    change = offer.change
    gain = _.title(change.key) if change.item else f"{_.title(change.key)} → {_.name(str(change.new))}"
    return dotted(gain, f"⭐{offer.price}" if offer.price else None)


def _draw_sections(view: View, at: Improving) -> Screen:
    _, sheet = opened(view, at)
    sections = (button(_.menu(each), Browse(each)) for each in dict.fromkeys(each.section for each in _offers(sheet)))
    undo = [button(_("↩️ Undo"), UndoPurchase(at.bought))] if at.bought else []
    return Screen([_heading(_, sheet), italic(_.menu("improve_about"))], [*grid(sections, most=2), [back(_), *undo]])


def _draw_offers(view: View, at: Browsing) -> Screen:
    _, sheet = opened(view, at)
    # What the character has already is the likeliest to be raised.
    offers = sorted((each for each in _offers(sheet) if each.section == at.section), key=_is_new)
    shown, turn = paginate(offers, _ON_A_PAGE, at.page, lambda page: Browse(at.section, page))
    rows = [[button(_label(_, each), Pick(_key(each)))] for each in shown]
    return Screen([_heading(_, sheet), _("Tap what you want to buy.")], [*rows, [back(_), *turn]])


def _is_new(offer: Offer) -> bool:
    return offer.change.old in (0, "untrained")


def _draw_price(view: View, at: Pricing) -> Screen:
    _, sheet = opened(view, at)
    offer = find(key_of(at.offer), _offers(sheet), _key)
    prices = [button(f"⭐{each}", Pay(at.offer, each)) for each in offer.usual]
    lines = [_heading(_, sheet), story.changes(_, [offer.change]), _("What does it cost? Tap the price, or type it.")]
    return Screen(lines, [prices, [back(_)]])


IMPROVING = feature.state("improving", Improving, who=owner, draw=_draw_sections, card=SHEET)
BROWSING = feature.state("offers", Browsing, who=owner, draw=_draw_offers, card=SHEET)
PRICING = feature.state("price", Pricing, who=owner, draw=_draw_price, card=SHEET)
SUMMARY.offers(phrase("⭐ Improve"), OpenOffers(), Row.PARTS, order=9)
SUMMARY.leads(OpenOffers, IMPROVING)
BROWSING.leads(Back, IMPROVING)
PRICING.leads(Back, BROWSING)


@feature.command("improve", phrase("spend experience"), who=anyone, chats=Chats.PRIVATE)
def improve(
    request: Request, named: Annotated[Character | None, own_by_name] = None, rest: Annotated[str, Text()] = ""
) -> Go:
    require(not rest, NotImproved.NOT_A_NAME, text=rest)
    character = named or current_character(request)
    if character is None:
        raise Refusal(Denied.NO_CHARACTER)
    return IMPROVING(Improving(character.id))


@IMPROVING.on(Browse)
@BROWSING.on(Browse)
def browse(request: Request, at: Improving, tapped: Browse) -> Go:
    section = find(tapped.section, {each.section for each in _offers(opened(request, at)[1])})
    return BROWSING(Browsing(at.character, section, page=tapped.page, bought=at.bought))


def _buy(request: Request, at: Improving, key: str, price: int | None = None) -> Go:
    sheet = opened(request, at)[1]
    offer = find(key, _offers(sheet), _key)
    party, member = lookup.of_character(request, sheet.character)
    entry = play.play(request, party, [(member, Improve(member.name, offer.change.key, price))])
    return IMPROVING(Improving(at.character, bought=entry.id if entry else None))


@BROWSING.on(Pick)
def pick(request: Request, at: Browsing, tapped: Pick) -> Go:
    offer = find(tapped.offer, _offers(opened(request, at)[1]), _key)
    if offer.price is None:
        return PRICING(Pricing(at.character, at.section, _key(offer), page=at.page, bought=at.bought))
    return _buy(request, at, tapped.offer)


@PRICING.on(Pay)
def pay(request: Request, at: Pricing, tapped: Pay) -> Go:
    return _buy(request, at, tapped.offer, tapped.price)


@PRICING.typed(when=lambda request, at: not edits.starts_a_paste(request))
def type_price(request: Request, at: Pricing) -> Go:
    price = request.text.strip()
    require(price.isdecimal(), Unreadable.AMOUNT, low=1, high=MAX_XP)
    return _buy(request, at, key_of(at.offer), amount(price, 1, MAX_XP))


@IMPROVING.on(UndoPurchase)
def undo_purchase(request: Request, at: Improving, tapped: UndoPurchase) -> Go:
    entry = find(str(tapped.entry), chronicle.standing([at.bought] if at.bought else []), lambda each: each.id)
    play.take_back(request, entry)
    return IMPROVING(replace(at, bought=None))
