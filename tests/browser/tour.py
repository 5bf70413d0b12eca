"""The way through the bot's screens.

A step is a method of `Phone` and its argument, then the name of the picture to take, if any. A pair is English and
Russian.
"""

from tests.browser.phone import ANNA, BORIS, GM, GROUP, PRIVATE

VAMPIRE = [
    ("open", GROUP, "greeting"),
    ("tap", ("Vampire", "Вампиры"), "lobby-empty"),
    ("become", ANNA),
    ("tap", ("Nadia", "Надя")),
    ("become", BORIS),
    ("tap", ("Lucien", "Люсьен")),
    ("tap", ("Add NPC", "Добавить НИП"), "toast"),
    ("become", GM),
    ("tap", ("Add NPC", "Добавить НИП")),
    ("tap", ("Thug", "Громила")),
    ("tap", ("Thug", "Громила"), "npcs"),
    ("tap", ("Back", "Назад"), "lobby"),
    ("tap", ("Ambush", "Засада"), "ambush-side"),
    ("tap", ("Enemies", "Противники"), "ambush"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Start", "Начать"), "initiative"),
    ("become", BORIS),
    ("tap", ("More", "Другое"), "more"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Thug 1", "Громила 1"), "declaration"),
    ("tap", ("Weapon:", "Оружие:"), "weapon-list"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Roll", "Бросок"), "fight"),
    ("become", GM),
    ("tap", ("Next round", "След. раунд"), "again"),
    ("tap", ("GM", "Мастер"), "gm-menu"),
    ("tap", ("Thug 2", "Громила 2"), "rulings"),
    ("tap", ("Condition", "Состояние"), "conditions"),
    ("say", "/end", "recap"),
    ("click", "#menu", "commands"),
]

SHEETS = [
    ("become", ANNA),
    ("open", PRIVATE),
    ("click", "#start", "private-start"),
    ("tap", ("New character", "Новый персонаж"), "new-character"),
    ("tap", ("Viktor", "Виктор"), "sheet"),
    ("tap", ("Combat traits", "Для боя"), "section"),
    ("tap", ("Stamina", "Выносливость"), "values"),
    ("tap", "4"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Weapons", "Оружие"), "weapons-rack"),
    ("say", "/help", "help"),
    ("tap", ("For the GM", "Мастеру"), "help-gm"),
]

# Each tour has a playground of its own. The seed decides who goes first and what the README's attack rolls.
TOURS = [(VAMPIRE, 1), (SHEETS, 1)]
