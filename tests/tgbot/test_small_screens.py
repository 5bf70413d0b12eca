from tgbot.i18n.folding import folded, folded_above, spare
from tgbot.i18n.markup import bold, clip, expandable, is_quote, plain
from tgbot.kit import Back
from tgbot.kit.screens import button, crowd, told_apart

LINES = [bold(f"<line {n}>") for n in range(40)]
ROWS = [[button("Go", Back())]] * 4


def test_what_fits_is_not_folded():
    assert folded(LINES[:10], ROWS) == LINES[:10]


def test_folding_keeps_every_line_in_order_in_one_quote():
    lines = [*LINES[:30], expandable(LINES[30:])]
    first, last = folded(lines, ROWS, ["end"]), folded_above(lines[::-1], ROWS, ["end"])
    assert [plain(line) for each in first for line in each.split("\n")] == [*map(plain, LINES), "end"]
    assert first[0] == last[-2] == LINES[0]
    assert is_quote(first[-2])
    assert is_quote(last[0])
    for each in first, last:
        assert "".join(each).count("<blockquote") == 1
        assert 0 <= spare(each, ROWS) < 1


def test_a_shortened_label_keeps_its_number():
    assert clip("Cultist 12", 8) == "Cult… 12"
    assert button("Sergeant of the harbour night watch 7", Back()).label == "Sergeant of the harbour n… 7"


def test_a_crowd_is_shortened_only_while_names_stay_apart():
    def labels(*stems):
        return [each.label for each in crowd(button(f"{stem} {n}", Back()) for stem in stems for n in range(1, 13))]

    assert labels("Cultist")[8:10] == ["Cultist 9", "Culti… 10"]
    assert labels("Cultist gunner", "Cultist leader")[0] == "Cultist gunner 1"


def test_a_label_is_cut_at_its_end_unless_two_would_be_alike():
    assert clip("Castor Vane", 10, ["Castor Vane", "Orsa"]) == "Castor Va…"
    assert clip("Sister Thessaly", 10, ["Sister Theodora"]) == "Siste…saly"
    name = "The sergeant of the harbour night watch"
    rows = told_apart([[button(each, Back())] for each in (name, f"{name} (copy)", name.upper())])
    assert [row[0].label[-5:] for row in rows] == ["…atch", "…opy)", " WAT…"]
