"""The weaknesses that a sheet's complications state plainly."""

from mmstats.display import in_words
from mmstats.importers.common.effects import descriptors
from mmstats.importers.common.phrases import one_line, pattern
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.common.vocabulary import words_in

_LONGEST = 20_000
_WEAK = pattern(
    r"(?P<denied>\b(?:not|never|longer|less|isn't|no) )?"
    r"(?:\b(?:weakness(?:es)?|vulnerab(?:le|ility|ilities)|susceptible)(?: (?:to|against)\b| ?[:(—-])"
    r"|\b(?:extra|double|additional|more) damage from\b)"
    r"(?=(?P<what>(?:(?!\x20-\x20)[^.;:()\n—]){1,80}))"
)
_FILLER = frozenset(words_in("and or all attack attacks based damage effect effects weapon weapons powers"))
_FURTHER = ("silver", "iron", "holy", "water", "light", "darkness", "mental")


def _named(words: str) -> list[str]:
    """The descriptors of a list that holds nothing else, up to the first entry that does."""
    found: list[str] = []
    for entry in words.lower().replace("cold iron", "iron").split(","):
        meant = [
            [word] if word in _FURTHER else descriptors(word)
            for word in words_in(entry)
            if word not in _FILLER
        ]
        if not all(meant):
            break
        found += [each for some in meant for each in some]
    return found


def read_weaknesses(text: str, draft: Draft) -> None:
    said = [each for each in _WEAK.finditer(text[:_LONGEST]) if not each["denied"] and _named(each["what"])]
    if found := list(dict.fromkeys(word for each in said for word in _named(each["what"]))):
        draft.traits["weaknesses"] = found
        draft.sources["weaknesses"] = "; ".join(one_line(each[0] + each["what"]) for each in said)
        draft.notes.append(f"Its complications are taken to make it weak to {in_words(found)}.")
