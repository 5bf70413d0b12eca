"""/settings: the table's game, language, open NPCs and house rules."""

from core.refusal import require
from core.rulesets import RULESETS
from tgbot.features.general import seats, waiting
from tgbot.games import reference
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line, bold, expandable, italic, join
from tgbot.kit import Back, Button, Close, Empty, Feature, Go, Request, Screen, View, find
from tgbot.kit.guards import gm_unless_new
from tgbot.kit.screens import back, button, grid, ticked, toggle
from tgbot.services import fights, lobby, tables
from tgbot.services.story import chronicles
from tgbot.table.fight_card import publishing

feature = Feature()


class NoSettings(Reason):
    IN_PRIVATE = phrase("A group's settings are changed in the group. Send /settings there.")


class SetGame(Button, verb="game"):
    game: str


class SetLanguage(Button, verb="language"):
    language: str


class OpenNpcs(Button, verb="tick"):
    on: bool


class SetRule(Button, verb="set_rule"):
    rule: str
    value: str


class ShowRules(Button, verb="more"): ...


class Separate(Button, verb="separate"): ...


class Done(Button, verb="confirm"): ...


def _draw(view: View, draft: Empty) -> Screen:
    _, table = view.words, view.table
    lines: list[Line] = [bold(_("⚙️ This table")), _("With open NPCs, everyone sees their traits, wounds and soak.")]
    if tables.of_chronicle(table)[1:]:
        lines.append(_("These settings hold in every topic of the chronicle."))
    return Screen(
        lines,
        [
            *grid(
                button(ticked(_.about(each).menu("game"), each == table.ruleset), SetGame(each)) for each in RULESETS
            ),
            [button(ticked(name, code == _.language), SetLanguage(code)) for code, name in LANGUAGES.items()],
            [button(toggle(_("Open NPCs"), table.open_npcs), OpenNpcs(not table.open_npcs))],
            [button(_("House rules ›"), ShowRules())] if RULESETS[table.ruleset].house_rules else [],
            [] if table.private else [button(toggle(_("Reminders"), table.remind_after), waiting.ShowPeriods())],
            [button(_("Separate game"), Separate())] if chronicles.can_separate(table) else [],
            [button(_("Done"), Done())],
        ],
    )


def _draw_rules(view: View, draft: Empty) -> Screen:
    _ = view.words.about(view.table.ruleset)
    note = italic(_("A fight that has started keeps the house rules that it began with."))
    switches, meanings = [], []
    for rule, values in RULESETS[_.game].house_rules.items():
        value = view.table.house_rules.get(_.game, {}).get(rule, values[0])
        # A rule of words rather than yes or no is "on" when it is not the default.
        label = toggle(reference.title(_, rule), value if isinstance(value, bool) else value != values[0])
        switches.append([button(label, SetRule(rule, str(values[(values.index(value) + 1) % len(values)])))])
        meanings.append(join(": ", [bold(reference.title(_, rule)), reference.summary(_, rule)]))
    rows = [*switches, [back(_), button(_("Done"), Done())]]
    return Screen([note, expandable(meanings)], rows)


SETTINGS = feature.state("settings", Empty, who=gm_unless_new, draw=_draw)
HOUSE_RULES = feature.state("house_rules", Empty, who=gm_unless_new, draw=_draw_rules)
SETTINGS.leads(ShowRules, HOUSE_RULES)
SETTINGS.leads(waiting.ShowPeriods, waiting.PERIODS)
HOUSE_RULES.leads(Back, SETTINGS)


@feature.command("settings", phrase("game, language, house rules"), who=gm_unless_new)
def settings(request: Request) -> Go:
    shown = next(iter(request.on_screen), request.table)
    require(shown == request.table or not fights.running(shown, request.dice), NoSettings.IN_PRIVATE)
    return SETTINGS()


@SETTINGS.on(SetGame)
def set_game(request: Request, draft: Empty, tapped: SetGame) -> Go:
    fights.require_none_running(request.table, request.dice)
    tables.configure(request.table, ruleset=find(tapped.game, RULESETS))
    seats.redraw_all(request, request.table)
    return SETTINGS()


@SETTINGS.on(SetLanguage)
def set_language(request: Request, draft: Empty, tapped: SetLanguage) -> Go:
    tables.set_language(request.table, request.person, find(tapped.language, LANGUAGES))
    seats.redraw_all(request, request.table)
    return SETTINGS()


@SETTINGS.on(OpenNpcs)
def open_npcs(request: Request, draft: Empty, tapped: OpenNpcs) -> Go:
    tables.configure(request.table, open_npcs=tapped.on)
    seats.redraw_all(request, request.table)
    return SETTINGS()


@SETTINGS.on(Separate)
def separate(request: Request, draft: Empty, tapped: Separate) -> Go:
    _ = request.words
    chronicles.separate(request.table, request.person)
    seats.redraw_all(request, request.table)
    request.respond(_("This topic is a separate game now, and you are its GM."))
    return SETTINGS()


@HOUSE_RULES.on(SetRule)
def set_rule(request: Request, draft: Empty, tapped: SetRule) -> Go:
    table, fight = request.table, fights.running(request.table, request.dice)
    rules = RULESETS[table.ruleset].house_rules
    rule = find(tapped.rule, rules)
    lobby.set_house_rule(table, fight, rule, find(tapped.value, rules[rule]))
    publishing.refresh_if_changed(request, fight)
    return HOUSE_RULES()


@SETTINGS.on(Done)
@HOUSE_RULES.on(Done)
def done(request: Request, draft: Empty, tapped: Done) -> Close:
    return Close()
