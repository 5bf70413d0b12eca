"""The way through the bot's screens.

A step is a method of `Phone` and its argument, then the name of the picture to take, if any. A pair is English and
Russian.
"""

from tests.browser.phone import ANNA, BORIS, GM, GROUP, PRIVATE

VAMPIRE = [
    ("say", "/start", "greeting"),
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

CHRONICLE = [
    ("open", GROUP),
    ("say", "/party vampire"),
    ("become", ANNA),
    ("tap", ("Join", "За стол"), "newcomer"),
    ("tap", ("Nadia", "Надя")),
    ("become", BORIS),
    ("tap", ("Join", "За стол")),
    ("tap", ("Lucien", "Люсьен")),
    ("become", GM),
    ("say", "/party", "party"),
    ("say", ("/scene The docks", "/scene Причал")),
    ("say", ("/note Gleb: the barman, saw a black van", "/note Глеб: бармен, видел чёрный фургон")),
    (
        "say",
        (
            "/ask all perception+alertness Who else is on the pier?",
            "/ask все восприятие+бдительность Кто ещё на причале?",
        ),
    ),
    ("become", ANNA),
    ("tap", ("🎲 Roll", "🎲 Бросок"), "chronicle"),
    ("become", GM),
    ("tap", ("GM", "Мастер"), "party-gm"),
]

SHEETS = [
    ("become", ANNA),
    ("open", PRIVATE),
    ("click", "#start", "private-start"),
    ("tap", ("New character", "Новый персонаж")),
    ("tap", ("Vampire", "Вампиры"), "new-character"),
    ("tap", ("Viktor", "Виктор"), "sheet"),
    ("tap", ("Combat traits", "Для боя"), "section"),
    ("tap", ("Stamina", "Выносливость"), "values"),
    ("tap", "4"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Weapons", "Оружие"), "weapons-rack"),
    ("say", "/new dh"),
    ("tap", ("Brann", "Бранн"), "dh-sheet"),
    ("tap", ("Characteristics", "Характеристики"), "dh-characteristics"),
    ("tap", ("Agility", "Ловкость"), "dh-values"),
    ("say", ("/roll ag -10 jump", "/roll лов -10 прыжок"), "roll"),
    ("say", ("/rules boltgun", "/rules болтер"), "rules"),
    ("say", "/help", "help"),
    ("tap", ("Your turn", "Ваш ход"), "help-gm"),
]

DARK_HERESY = [
    ("open", GROUP),
    ("say", "/fight dh"),
    ("become", ANNA),
    ("tap", ("Brann", "Бранн")),
    ("tap", ("Fate for", "Судьба на")),
    ("become", BORIS),
    ("tap", ("Sefa", "Сефа")),
    ("become", GM),
    ("say", "/npc cultist 5", "dh-lobby"),
    ("tap", ("Start", "Начать"), "dh-card"),
    ("tap", ("More", "Другое"), "dh-more"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Cultist 1", "Культист 1"), "dh-declaration"),
    ("tap", ("More", "Другое"), "dh-circumstances"),
    ("tap", ("Back", "Назад")),
    ("tap", ("Standard", "Обычная"), "dh-modes"),
    ("tap", ("Full auto", "Длинная очередь")),
    ("tap", ("Targets", "Целей"), "dh-targets"),
    ("tap", ("Roll", "Бросок"), "dh-result"),
    ("say", ("/damage Sefa 30", "/damage Сефа 30"), "dh-question"),
]

# Each tour has a playground of its own. The seed decides who goes first and what the README's attack rolls.
TOURS = [(VAMPIRE, 1), (CHRONICLE, 1), (SHEETS, 1), (DARK_HERESY, 2)]
