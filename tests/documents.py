"""Small DOCX and PDF files, made on the spot."""

from io import BytesIO

import docx
from pypdf import PdfWriter, Transformation
from pypdf.generic import ContentStream, DictionaryObject, NameObject, RectangleObject, TextStringObject


def _names(**values):
    return DictionaryObject({NameObject(f"/{key}"): NameObject(f"/{value}") for key, value in values.items()})


def _rectangle(stored, left, bottom, right, top):
    return RectangleObject((*stored.apply_on((left, bottom)), *stored.apply_on((right, top))))


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def word(*blocks):
    """A string is a paragraph, and a list of rows is a table."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        for row, texts in zip(document.add_table(len(block), len(block[0])).rows, block, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    return document


def pdf(printed=(), fields=(), pages=1, password=None, padding=0, turn=0, shift=0, embedded=False, art=0):
    """`printed` is (x, y, text), and `fields` is (x, y, name, value), where True and False are a box's.

    The page may be stored turned or shifted, and its print may be a drawing that is embedded in it.
    """
    writer = PdfWriter()
    for _ in range(pages):
        page = writer.add_blank_page(595, 842)
    stored = Transformation().rotate(turn).translate(shift, shift)
    page.rotate(turn).mediabox = _rectangle(stored, 0, 0, 595, 842)
    fonts = DictionaryObject(
        {NameObject("/F"): _names(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")}
    )
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    contents = ContentStream(None, writer)
    drawn = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in printed)
    drawn = f"{' '.join(f'{each:f}' for each in stored.ctm)} cm\n{drawn}" + "10 10 m 20 20 l S\n" * art
    contents.set_data(drawn.replace("•", "\\225").encode() + b" " * padding)
    if embedded:
        drawing = contents.flate_encode()
        drawing.update(_names(Subtype="Form") | {NameObject("/Resources"): page["/Resources"]})
        drawings = DictionaryObject({NameObject("/Page"): writer._add_object(drawing)})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): drawings})
        (contents := ContentStream(None, writer)).set_data(b"/Page Do\n" * embedded)
    page.replace_contents(contents.flate_encode())
    for x, y, name, value in fields:
        is_box = isinstance(value, bool)
        widget = _names(Subtype="Widget", FT="Btn" if is_box else "Tx")
        widget[NameObject("/Rect")] = _rectangle(stored, x, y - 3, x + (9 if is_box else 60), y + 10)
        widget[NameObject("/T")] = TextStringObject(name)
        widget[NameObject("/V")] = NameObject("/Yes" if value else "/Off") if is_box else TextStringObject(value)
        writer.add_annotation(pages - 1, widget)
    if password:
        writer.encrypt(password)
    writer.write(file := BytesIO())
    return file.getvalue()
