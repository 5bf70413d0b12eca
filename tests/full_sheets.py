"""A sheet in each game with every field filled."""

from dataclasses import replace

from core.dark_heresy.sheet.gear import Location
from core.dark_heresy.sheet.sheet import Injury
from core.sheet.sheet import Effect, Lasts
from core.vampire.sheet.sheet import Kind
from tests.typed_edits import apply_edits
from tgbot.games import custom_items
from tgbot.i18n.language import Words

TYPED = {
    "vampire": """клан Тремер, поколение 6, натура судья, маска бонвиван, сир Марк Аврелий, Путь Ночи 6
        амплуа: усталый князь, бывший врач
        сила 5, ловкость 6, выносливость 5, манипуляция 7, интеллект 6, драка 3, оккультизм 6, политика 5, этикет 4
        доминирование 6, прорицание 5, тауматургия 5, стойкость 2, совесть 2, самоконтроль 4, воля 7/9, кровь 21
        связи 2, союзники 3, стадо 4, летальные 2, специализация оккультизм: обряды, узы Люсьен 2, психоз паранойя
        достоинства: Эйдетическая память 2, Железная воля 3, недостаток Кошмары 1
        меч, лёгкий бронежилет, опыт 12, потрачено опыта 300
        вещи: перстень, нож, 3 свечи""",
    "dark_heresy": """родной мир улей, карьера псайкер, сила воли 55, раны 9/14, судьба 2/3, усталость 1, уклонение +10
        бдительность +20, общие знания (война), пси-рейтинг 3, безумие 22, порча 14, опыт 150, потрачено опыта 6200
        предсказание: Сомневайся, но стреляй
        вещи: фонарь, верёвка""",
}
IN_PLAY = {
    "vampire": {
        "kind": Kind.GHOUL,
        "blood": 1,
        "boxes": 3,
        "staked": True,
        "torpor": True,
        "dead": True,
        "drained": 1,
        "mending": True,
        "drank_from": ("Ada",),
    },
    "dark_heresy": {
        "unnatural": {"strength": 2},
        "talents": ("jaded",),
        "creature_traits": {"fear": 1},
        "size": "hulking",
        "critical": 1,
        "advances": {"willpower": 2},
        "malignancies": (12,),
        "mutation_tests": ("agility",),
        "ammo": {"lasgun": 3},
        "characteristic_damage": {"agility": 4},
        "jammed": ("lasgun",),
        "injuries": (Injury("fingers_lost", Location.LEFT_ARM),),
        "treated": True,
        "nursed": True,
        "care_degrees": 1,
        "medikit": 1,
        "dead": True,
        "auto_react": True,
    },
}


def typed(rules, text, sheet=None):
    return apply_edits(Words("ru", rules.id), rules, sheet or rules.form.blank, text)


def full_sheet(rules):
    form, sheet = rules.form, typed(rules, TYPED[rules.id])
    if rules.id == "vampire":
        sheet = custom_items.add(rules, sheet, "powers", "Grave Touch: manipulation+occult diff 7, 1 blood, lethal")
    else:
        for rack, key in ("weapons", "lasgun"), *((rack, form.racks[rack][0]) for rack in ("armour", "psychic_powers")):
            sheet = form.give(sheet, rack, key)
    shared = {"extras": {"Haven": 2}, "rolls": {"aim": "perception"}, "notes": "a\nb", "hours_rested": 3}
    shared["counters"] = {"thrones": 120, "долги": 0}
    return replace(sheet, **IN_PLAY[rules.id], **shared, effects=(Effect("blessed", lasts=Lasts.NIGHT),))
