import pytest

from tgbot.i18n.word_forms import is_among, stems, words

PAIRS = [
    ("замок", "в замке"),
    ("Лев", "у Льва"),
    ("человек", "двое людей"),
    ("Котёл", "в котле"),
    ("чёрный", "на черной"),
    ("Вольская", "Вольской"),
    ("knife", "two knives"),
    ("bodies", "a body"),
    ("watch", "watches"),
    ("cafe", "the Café"),
    ("O'Neil", "O’Neil’s"),
    ("замок", "за́мок"),
]


@pytest.mark.parametrize(("sought", "text"), PAIRS)
def test_a_word_is_found_in_another_form_and_by_one_of_its_stems(sought, text):
    [word] = words(sought)
    assert is_among(word, words(text))
    assert any(each.startswith(tuple(stems(word))) for each in words(text))


@pytest.mark.parametrize(("sought", "text"), [("мой", "мол"), ("замок", "замечание"), ("van", "vanity")])
def test_another_word_is_not(sought, text):
    assert not is_among(*words(sought), words(text))
