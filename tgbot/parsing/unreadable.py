"""Ways in which what a person typed or sent can fail to make sense."""

from tgbot.i18n.language import Reason, phrase


class Unreadable(Reason):
    AMOUNT = phrase("The number must be from {low} to {high}.")
    CUSTOM_ITEM = phrase("I could not make out that item. Follow the example above.")
    FRACTION = phrase("“{text}”: round that to a whole number.")
    INCOMPLETE = phrase("Something is missing. For example: {example}")
    ITEM_WORDS = phrase("I did not understand “{text}”, so the item is not added. Correct that or leave it out.")
    LEFT_OVER = phrase("I did not understand “{text}” here, so nothing has changed. For example: {example}")
    EMPTY = phrase("That is empty. Send a file with the sheet in it, paste its text, or make one with /new.")
    OTHER_JSON = phrase(
        "That JSON is from a program that I do not know. I read Foundry VTT WoD20 actors and my own export."
        " Paste the sheet as text instead."
    )
    NO_RATINGS = phrase("That text has no ratings in it. A sheet needs lines such as “Strength 3” or “WS 35”.")
    UNRATED = phrase("“{text}” names a trait, but I could not read a rating after it. Write “Strength 3” or “WS 35”.")
    OTHER_TABLE = phrase(
        "That table begins “{text}”, and I found no traits in it. Head its rows or columns with names such as"
        " Strength or WS."
    )
    LONG_LINES = phrase("I do not read lines of over {limit} characters. Put each trait on a line of its own.")
    NO_SHEET = phrase(
        "I see numbers, as in “{text}”, but no Attribute, Ability or characteristic of Vampire or Dark Heresy."
        " A sheet needs lines such as “Strength 3” or “WS 35”."
    )
    NOT_FETCHED = phrase("I could not get that file from Telegram. Open it and paste its text here.")
    NOT_ON_SHEET = phrase("{key}: it is not on the sheet, so nothing has changed.")
    NOT_TEXT = phrase("I cannot read that file. Send plain text, DOCX, PDF or JSON.")
    OTHER_KIND = phrase("That is not a kind of character that I play: {kind}. I know vampires, ghouls and mortals.")
    OTHER_MAXIMUM = phrase("{key}: the most on this sheet is {most}, not {typed}. Nothing has changed.")
    POINTS_LEFT = phrase("{key}: {left} of {most} left, and it cannot become {typed}.")
    TOO_BIG = phrase("That is too big for a sheet. The most is 1 MB of text, or 10 MB for a DOCX or PDF.")
    UNPACKS_TOO_BIG = phrase("Unpacked, that file is too big. Copy the sheet's text and paste it here.")
    TOO_MANY_PAGES = phrase("That PDF has too many pages. The most is {limit}: send only those with the sheet.")
    TOO_MUCH_DRAWN = phrase(
        "That PDF has too much drawn in it. The most is {limit} MB of lines and letters: send only the pages with"
        " the sheet, or paste its text here."
    )
    TOO_MANY_FIELDS = phrase("That PDF has too many fields. The most is {limit}: send only the pages with the sheet.")
    CROWDED_FORM = phrase(
        "A page of that form has too much on it. The most is {letters} letters and {pieces} labels and fields: paste"
        " the sheet's text here."
    )
    TOO_MANY_TAGS = phrase("That document has too much markup. The most is {limit} tags: send only the sheet.")
    TOO_MANY_PARAGRAPHS = phrase(
        "That document is too long. The most is {paragraphs} paragraphs and {runs} pieces of formatted text: send"
        " only the sheet."
    )
    DAMAGED = phrase("That file seems to be damaged. Save it again, or paste its text here.")
    LOCKED = phrase("That file is encrypted. Save a copy with no password or protection, or paste its text here.")
    OTHER_FORMAT = phrase(
        "I cannot read that format, such as an old .doc, RTF, ODT or XLSX. Save it as DOCX, PDF or CSV, or paste"
        " its text here."
    )
    NO_TEXT = phrase(
        "That file has no text in it: it may be a scan. Paste or type the sheet here, or make one with /new."
    )
    EMPTY_FORM = phrase("That form is blank. Fill it in, save it and send it again, or make a sheet with /new.")
    PICTURE = phrase("I cannot read a sheet from a picture. Paste its text, send a DOCX or PDF, or make one with /new.")
    TOO_MANY_EDITS = phrase("That is too many edits for one message. The most is {limit}.")
    TOO_LONG = phrase("That is too long. The most is {limit} characters.")
