"""The font that comes with the package: which characters it has, and how wide they are."""

from functools import cache
from pathlib import Path
from struct import iter_unpack, unpack_from

FONTS = Path(__file__).with_name("fonts")
"""DejaVu Sans, since typst brings no proportional sans-serif, and cannot say what its fonts lack."""
_ALL_OF_UNICODE = (3, 10)
"""The platform and encoding of the TrueType character map that is read."""


@cache
def advances(bold: bool = False) -> dict[str, float]:
    """The width of each character that the font has, as a share of the type size."""
    font = (FONTS / f"DejaVuSans{'-Bold' * bold}.ttf").read_bytes()
    entries = font[12 : 12 + 16 * unpack_from(">H", font, 4)[0]]
    tables = dict(iter_unpack(">4s4xI4x", entries))
    (em,) = unpack_from(">H", font, tables[b"head"] + 18)
    (measured,) = unpack_from(">H", font, tables[b"hhea"] + 34)
    widths = unpack_from(f">{2 * measured}H", font, tables[b"hmtx"])[::2]
    cmap = tables[b"cmap"]
    maps = (
        unpack_from(">HHI", font, cmap + 4 + 8 * at) for at in range(unpack_from(">H", font, cmap + 2)[0])
    )
    start = cmap + next(offset for *kind, offset in maps if tuple(kind) == _ALL_OF_UNICODE)
    runs = font[start + 16 : start + 16 + 12 * unpack_from(">I", font, start + 12)[0]]
    return {
        chr(code): widths[min(glyph + code - first, measured - 1)] / em
        for first, last, glyph in iter_unpack(">III", runs)
        for code in range(first, last + 1)
    }


def text_width(text: str, size: float, bold: bool = False) -> float:
    """In points, without kerning."""
    widths = advances(bold)
    return size * sum(widths.get(letter, 1.0) for letter in text)


def cut_to(text: str, width: float, size: float, bold: bool = False) -> str:
    """One line of at most `width` points. It loses its middle, as its end may be what tells it apart."""
    text = " ".join(text.split())
    if text_width(text, size, bold) <= width:
        return text
    head, tail = text[:-5][: int(4 * width / size)], text[-5:]
    while head and text_width(f"{head}…{tail}", size, bold) > width:
        head = head[:-1]
    return f"{head}…{tail}"
