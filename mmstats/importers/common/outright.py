"""Phrases for what an attack has and the book has no modifier for. They win over any guess."""

from typing import Any

from mmstats.importers.common.phrases import items, pattern

_DESCRIPTORS = r"(?<!variable\s)\bdescriptors \((?P<descriptors>[^()]{1,200})\)"
PHRASES = pattern(
    rf"{_DESCRIPTORS}|\bat most (?P<targets>\d{{1,3}}) targets?\b|\baimed at (?P<aimed_at>dodge|parry|will)\b"
    r"|(?P<dodge_negates>\bdodge negates\b)|(?P<power>(?<=[(,;]) ?mundane(?=[,;)]))"
    r"|(?P<disarmable>\bcannot be disarmed\b)"
)


def descriptors(text: str) -> list[str] | None:
    """None if there is no such list."""
    if not (found := pattern(_DESCRIPTORS).search(text)):
        return None
    return [each for each in items(found["descriptors"].lower()) if each != "none"]


def fields(text: str) -> dict[str, Any]:
    said = {
        name: words for each in PHRASES.finditer(text) for name, words in each.groupdict().items() if words
    }
    found: dict[str, Any] = {name: False for name in ("power", "disarmable") if name in said}
    found |= {"targets": int(said["targets"])} if "targets" in said else {}
    found |= {"aimed_at": said["aimed_at"].lower()} if "aimed_at" in said else {}
    return found | ({"dodge_negates": True} if "dodge_negates" in said else {})
