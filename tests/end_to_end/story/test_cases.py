"""Two cases from the preparation to the export, with the party split between two topics of a forum."""

import re

import pytest

from tests.end_to_end.chronicle.test_journal import exported, journal
from tests.end_to_end.story.test_export import read
from tests.end_to_end.story.test_notes import asks, photo

pytestmark = pytest.mark.engine

MURDER = """/note
Люди
- Ирина Вольская: гарпия двора // лжёт про алиби
- Доктор Лемке — судмедэксперт, берёт взятки
- Глеб Орлов: шериф // убийца
- Князь Аркадий: правит городом
- Марта: гуль Ирины Вольской
- Савва Крот: носферату, торгует слухами // видел всё
- Павел Зимин: убитый антиквар
- Сторож Фомич: дежурит в порту
## Места
- Элизиум: старый театр
- Морг: владения доктора Лемке
- Старый порт: склады и краны // в третьем складе гроб
### Бар «Котёл»
Здесь Глеб встречался с наёмниками.
Улики
1. У Старого порта видели чёрный фургон
2. В замке лавки застрял обломок ключа // ключ шерифа
3. На теле Зимина нет укусов
4. Марта купила два билета на поезд
5. В 23:00 в Элизиуме погас свет
6. Из морга пропал протокол вскрытия
7. Фомич слышал выстрел
8. В камине лежит обгоревшее письмо
9. Савва продал кому-то план порта
10. Перстень Орлова найден в фургоне"""

HERESY = """/note
People
- Confessor Maule: preaches in the Ash Chapel // leads the cult
- Warden Hesk — keeps the gate, and takes bribes
- Sister Oriel: a hospitaller
- Magos Tull: tends the furnaces // sold the knives
- Lady Corvane: owns the foundry
- Pike: a runner for Lady Corvane
- Scribe Odo: missing for a week // dead in the Sump
- Mother Ash: a beggar who sees things
## Places
- The Ash Chapel: a shrine of the foundry hands
- The Sump: flooded tunnels // the cult meets here
- The Gatehouse: Hesk's post
### The Foundry
Tull hides the moulds under the third furnace.
Clues
1. Three brass knives were found in the Sump
2. Odo's ledger lacks a page // Maule burnt it
3. The chapel bell rang at 03:00
4. Pike carries sealed letters
5. Oriel treated a branded man
6. The gate log was rewritten
7. A furnace burns on rest days
8. Candles of black tallow are sold at the gate
9. Corvane's seal is forged
10. Children sing a hymn backwards"""


def gathered(stage, language, game, *characters):
    """Two players sit in the hall. Nobody has written in the cellar."""
    gm, anna, boris = (stage.person(name, language) for name in ("Greg", "Ann", "Bob"))
    forum = stage.group(gm, anna, boris, forum=True)
    gm.adds_bot(forum)
    hall, cellar = forum.topic("Hall"), forum.topic("Cellar")
    gm.says("/start", gm.private)
    gm.says(f"/party {game}", hall)
    for player, name in zip((anna, boris), characters, strict=True):
        player.says(f"/new {game} {name}", player.private)
        player.says(f"/join {name}", hall)
    return gm, anna, boris, hall, cellar


def chapters(page):
    """What the export tells under each scene's title."""
    scenes = re.findall("<section[^>]*><h3>(.*?)</h3>(.*?)</section>", page, re.S)
    return {read(title).removeprefix("🎬 "): read(told) for title, told in scenes}


def having(secrets, *texts):
    return [secret for secret in secrets if any(secret in text for text in texts)]


@pytest.mark.long
def test_a_murder_in_russian(stage):
    gm, anna, boris, hall, cellar = gathered(stage, "ru", "vampire", "Виктор", "Надя")

    def reveal():
        gm.taps("Раскрыть")
        gm.taps("Рассказать всем")

    def export(person, chat):
        journal(person, chat)
        person.taps("Выгрузить")
        return chat.last.document.data.decode()

    assert re.findall(r"(\w+): (\d+)", asks(gm, MURDER)) == [("Люди", "8"), ("Места", "4"), ("Улики", "10")]
    gm.taps("Сохранить")
    gm.says("/count угроза 0/4")
    gm.says("/time 22:00", hall)
    assert asks(gm, "/scene Элизиум", hall) == "🎬 Элизиум\n🌙 Ночь 1 · 🕰 22:00\n👥 Виктор, Надя"
    for name in "Ирину", "Лемке", "морг":
        gm.says(f"/who {name}", gm.private)
        reveal()
    gm.sends_photo(photo(), gm.private, caption="/clue Записка из кармана Зимина // почерк Глеба")
    reveal()
    assert hall.last.photo

    writes = hall.writes
    gm.says("/tell Виктору: в зеркале горит театр", gm.private)
    assert "в зеркале горит театр" in anna.private.last.text
    assert hall.writes == writes

    gm.says("/scene Старый порт: Надя", cellar)
    assert asks(gm, "/scene Морг", hall).endswith("👥 Виктор")
    anna.says("/count рубли 500", hall)
    assert "/count" in asks(anna, "/give Лемке 200 рублей", hall)
    assert "500 → 300" in asks(anna, "/count рублей -200 взятка доктору Лемке", hall)
    assert "Вне этой сцены: Виктор." in asks(gm, "/ask все восприятие", cellar)
    boris.taps("Бросок", cellar)
    assert asks(gm, "/time +2ч", cellar).endswith("🕰 00:00")
    assert "0 → 2/4" in asks(gm, "/count угрозу +2")

    assert "В замке" not in journal(boris, cellar, "замок").text
    journal(gm, gm.private, "замок")
    gm.taps("📖 1")
    reveal()
    assert "В замке лавки" in cellar.last.text
    assert "В замке лавки" in journal(anna, hall, "замок").text

    page, annas, gms = export(boris, cellar), export(anna, anna.private), export(gm, gm.private)
    told = chapters(page)
    assert list(told) == ["Элизиум", "Старый порт", "Морг"]
    assert "Записка из кармана Зимина" in told["Элизиум"]
    assert "взятка доктору Лемке" in told["Морг"]
    assert "В замке лавки" in told["Старый порт"]
    assert page.count("<img") == 1
    assert "рубли 300" in read(page.partition('id="person"')[0])
    assert "угроза ▰▰▱▱ 2/4" in read(gms.partition('id="person"')[0])
    secrets = ["в зеркале", "алиби", "Орлов", "почерк", "ключ шерифа", "наёмниками", "угроза", "два билета"]
    assert having(secrets, page, hall.text, cellar.text, boris.private.text) == []
    assert having(secrets, annas, anna.private.text) == ["в зеркале"]
    assert having(secrets, gms) == secrets
    assert gms.count("<article") == 8 + 4 + 10 + 2


@pytest.mark.long
def test_a_heresy_in_english(stage):
    gm, anna, boris, hall, cellar = gathered(stage, "en", "dh", "Ione", "Kade")

    def reveal():
        gm.taps("Reveal")
        gm.taps("Everyone")

    assert re.findall(r"(\w+): (\d+)", asks(gm, HERESY)) == [("People", "8"), ("Places", "4"), ("Clues", "10")]
    gm.taps("Save")
    for command in "/time 08:00", "/count alarm 0/6", "/count Ione thrones 120", "/give Ione auspex":
        gm.says(command, hall)
    assert asks(gm, "/scene The Ash Chapel", hall) == "🎬 The Ash Chapel\n☀️ Day 1 · 🕰 08:00\n👥 Ione, Kade"
    for name in "Maule", "Hesk", "chapel":
        gm.says(f"/who {name}", gm.private)
        reveal()
    gm.sends_photo(photo(), gm.private, caption="/clue A scorched page // in Maule's hand")
    reveal()
    assert hall.last.photo
    gm.says("/tell Kade: the saint weeps oil", gm.private)
    assert "the saint weeps oil" in boris.private.last.text
    assert asks(anna, "/give Kade the auspex", hall) == "🎁 Ione → Kade · auspex"

    gm.says("/scene The Sump: Kade", cellar)
    assert asks(gm, "/scene The Gatehouse", hall).endswith("👥 Ione")
    assert asks(anna, "/give Hesk 35 thrones", hall).startswith("Warden Hesk has no sheet at this table")
    assert asks(anna, "/give Tull 35 thrones", hall).startswith("I found nothing like “Tull”")
    assert "120 → 85" in asks(anna, "/count thrones -35 a bribe for Hesk", hall)
    boris.says("/roll awareness # wades in", cellar)
    assert asks(gm, "/time +1h 30m", cellar).endswith("🕰 09:30")
    assert "0 → 2/6" in asks(gm, "/count alarm +2 a splash", cellar)

    assert "knives" not in journal(anna, hall, "knife").text
    journal(gm, gm.private, "brass knife")
    gm.taps("📖 1")
    reveal()
    assert "Three brass knives" in journal(anna, hall, "knife").text
    assert asks(gm, "/scene The Foundry: all", hall).endswith("🕰 09:30\n👥 Ione, Kade")
    assert "☀️ Day 1\n🎬 The Sump" in journal(boris, cellar).text

    page, kades, gms = exported(anna, hall), exported(boris, boris.private), exported(gm, gm.private)
    told = chapters(page)
    assert list(told) == ["The Ash Chapel", "The Sump", "The Gatehouse", "The Foundry"]
    assert "A scorched page" in told["The Ash Chapel"]
    assert "a bribe for Hesk" in told["The Gatehouse"]
    assert having(["wades in", "a splash", "knives"], told["The Sump"]) == ["wades in", "a splash", "knives"]
    assert page.count("<img") == 1
    assert "alarm ▰▰▱▱▱▱ 2/6" in read(page.partition('id="person"')[0])
    secrets = ["the saint", "the cult", "Magos", "in Maule", "moulds", "hymn"]
    assert having(secrets, page, hall.text, cellar.text, anna.private.text) == []
    assert having(secrets, kades, boris.private.text) == ["the saint"]
    assert having(secrets, gms) == secrets
    assert gms.count("<article") == 8 + 4 + 10 + 2
