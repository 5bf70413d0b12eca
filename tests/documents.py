"""Small DOCX and PDF files, made on the spot."""

from io import BytesIO

import docx
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject, RectangleObject, TextStringObject


def _names(**values):
    return DictionaryObject({NameObject(f"/{key}"): NameObject(f"/{value}") for key, value in values.items()})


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


def pdf(printed=(), fields=(), pages=1, password=None, padding=0):
    """`printed` is (x, y, text), and `fields` is (x, y, name, value), where True and False are a box's."""
    writer = PdfWriter()
    for _ in range(pages):
        page = writer.add_blank_page(595, 842)
    fonts = DictionaryObject({NameObject("/F"): _names(Type="Font", Subtype="Type1", BaseFont="Helvetica")})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    contents = ContentStream(None, writer)
    drawn = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in printed)
    contents.set_data(drawn.encode() + b" " * padding)
    page.replace_contents(contents.flate_encode())
    for x, y, name, value in fields:
        is_box = isinstance(value, bool)
        widget = _names(Subtype="Widget", FT="Btn" if is_box else "Tx")
        widget[NameObject("/Rect")] = RectangleObject((x, y - 3, x + 9, y + 10))
        widget[NameObject("/T")] = TextStringObject(name)
        widget[NameObject("/V")] = NameObject("/Yes" if value else "/Off") if is_box else TextStringObject(value)
        writer.add_annotation(pages - 1, widget)
    if password:
        writer.encrypt(password)
    writer.write(file := BytesIO())
    return file.getvalue()
