from io import BytesIO

import pytest
from PIL import Image

from tgbot.storage.models import Portrait

GREEN, BLUE = (0, 200, 0), (0, 0, 200)


def photo(colour):
    file = BytesIO()
    Image.new("RGB", (300, 300), colour).save(file, "PNG")
    return file.getvalue()


def portrait_is(colour, person):
    person.taps("Picture", person.private)
    in_the_frame = Image.open(BytesIO(person.private.last.photo)).getpixel((1100, 60))
    return in_the_frame == pytest.approx(colour, abs=5)


@pytest.mark.long
@pytest.mark.engine
def test_a_portrait_is_on_the_picture_until_it_is_removed(coterie):
    anna, gm = coterie.anna, coterie.gm
    assert not portrait_is(GREEN, anna)
    assert "send me a photo" in anna.private.last.text
    anna.sends_photo(photo(BLUE))
    anna.sends_photo(photo(GREEN))
    assert portrait_is(GREEN, anna)
    assert anna.private.last.text == "Anna"

    gm.says("/sheets", gm.private)
    gm.taps("Anna")
    assert portrait_is(GREEN, gm)
    gm.sends_photo(photo(BLUE))
    assert "from a picture" in gm.private.last.text
    assert not any(each.photo for each in coterie.group.messages)

    anna.taps("Remove portrait")
    assert not portrait_is(GREEN, anna)


@pytest.mark.engine
def test_a_portrait_goes_with_its_sheet_and_with_its_owner(cell):
    for each in cell.anna, cell.boris:
        each.sends_photo(photo(GREEN), each.private)
    assert portrait_is(GREEN, cell.anna)
    for label in "More…", "Delete", "Yes, delete":
        cell.anna.taps(label)
    assert Portrait.select().count() == 1
    cell.boris.says("/forget")
    cell.boris.taps("Yes")
    assert Portrait.select().count() == 0


@pytest.mark.rough
def test_a_bad_photo_leaves_the_portrait_as_it_was(stage):
    anna = stage.person("Ann")
    anna.says("/new vampire Anna")
    anna.sends_photo(photo(GREEN))
    size = {"file_id": "gone", "file_unique_id": "gone", "width": 9, "height": 9}
    broken = stage.world.add_document("photo", photo(BLUE)[:80])
    for sent, answer in [
        (size, "could not get"),
        (size | {"file_size": 6_000_000}, "5 MB"),
        (size | {"file_id": broken.id}, "could not open"),
    ]:
        anna.sends(photo=[sent])
        assert answer in anna.private.last.text
    assert portrait_is(GREEN, anna)


@pytest.mark.long
def test_an_image_sent_as_a_file_is_the_portrait_and_a_copy_keeps_it(coterie):
    anna = coterie.anna
    anna.sends_file("face.png", photo(GREEN), anna.private)
    assert portrait_is(GREEN, anna)
    anna.sends_file("torn.jpg", b"not an image")
    assert "could not open" in anna.private.last.text
    anna.taps("More…")
    anna.taps("Copy")
    assert portrait_is(GREEN, anna)
    assert anna.private.last.text == "Anna (copy)"
    anna.taps("Remove portrait")
    assert Portrait.select().count() == 1
