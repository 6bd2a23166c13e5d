"""Pasted text without its markup. Line breaks stay, so that a refusal can name the line."""

import html
import re

from mmstats.importers.text.repairs import unspaced

_BBCODE = (
    r"[biush]|h\d|color|size|font|center|left|right|quote|spoiler|code|url|list|table|t[rdh]|indent|su[pb]|\*"
)
_TAGS = [
    (r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n"),
    (r"(?i)<br ?/?>\n?|</(?:p|div|tr|li|h\d)>\n?|\[/tr\]\n?|\[hr\]", "\n"),
    (r"(?i)\[img[^\]\n]{0,40}\][^\[\n]{0,400}\[/img\]|!\[[^\[\]\n]{0,200}\]\([^)\n]{0,400}\)", ""),
    (r"(?m)^(?:\|:?-{1,80}:?){2,20}\|$", ""),
    (r"(?i)</t[dh]>|\[/t[dh]\]|\||/uni00A0", " "),
    (rf"(?i)\[/?(?:{_BBCODE})(?:=[^\[\]\n]{{0,200}})?\]", ""),
    (r"(?i)</?[a-z][a-z0-9]{0,9}(?: [^<>\n]{0,200})?/?>", ""),
    (r"\[([^\[\]\n]{1,80})\]\(http[^)\n]{1,400}\)", r"\1"),
    (r"(?i)https?://\S{1,400}", ""),
]
_PLAYER = (
    r"(?im)\(?\b(?:player(?:'s)?(?: name)? ?:|(?:played|posted|post) ?by\b:?)"
    r"(?: ?(?!(?:PL ?\d+|power level|str|strength|abilities)\b)[^\s():]{1,40}(?![^\s()])){0,5}\)?"
    r"|^[^\n]{1,40} (?:wrote|said):$"
)
_TYPOGRAPHY = [
    (r"\*\*|__|`|[\0\u200b\ufeff\u00ad]|\\(?=[-+*_\[\]().#])", ""),
    (r"(?<![\w*)])[*_](?=[A-Za-z])([^*_\n]{1,80})(?<=[\w:)])[*_](?![\w*])", r"\1"),
    (r"(?i)/endash\.cap|[\u2010-\u2013\u2212]", "-"),
    (r"[^\S\n]+", " "),
    (r"(?m)^ ?(?:[#>]{1,6} ?|\. ){0,6}| $", ""),
    (r"(?m)^(?!- -)[-=_*: ]{3,200}$", ""),
    ("[\u2018’]", "'"),
    ("[●▪◦■]", "•"),
    (_PLAYER, ""),
]


def cleaned(text: str) -> str:
    """Without BBCode, HTML, Markdown or players' names, and with one kind of space and of minus."""
    text = unspaced(text)
    for markup, plain in _TAGS:
        text = re.sub(markup, plain, text)
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    for markup, plain in _TYPOGRAPHY:
        text = re.sub(markup, plain, text)
    return text
