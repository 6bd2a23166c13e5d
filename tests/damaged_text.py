"""The things that happen to a stat block between its page and its reader."""

import re

HEADING = r"(?im)(?:^|(?<=\. ))(Powers|Equipment|Advantages|Skills|Offense|Defenses?)\b ?:?"


def _at_one(rng, text, place, changed):
    found = list(re.finditer(place, text))
    if not found:
        return text
    each = rng.choice(found)
    return text[: each.start()] + changed(each[0]) + text[each.end() :]


def mistyped(rng, text):
    def slip(word):
        at = rng.randrange(1, len(word) - 1)
        middle = rng.choice(["", word[at] * 2, rng.choice("qxz")])
        return rng.choice(
            [word[:at] + middle + word[at + 1 :], word[:at] + word[at + 1] + word[at] + word[at + 2 :]]
        )

    return _at_one(rng, text, r"[A-Za-z]{4,}", slip)


def scanned(rng, text):
    lookalike = {"0": "O", "1": "l", "o": "0", "l": "1", "m": "rn", "i": "1", "S": "5"}
    return _at_one(rng, text, f"[{''.join(lookalike)}]", lookalike.get)


def hyphenated(rng, text):
    def broken(word):
        at = rng.randrange(2, len(word) - 1)
        return word[:at] + rng.choice(["-\n", "- ", " ", "\xad\n"]) + word[at:]

    return _at_one(rng, text, r"[A-Za-z]{5,}", broken)


def letter_spaced(rng, text):
    return _at_one(rng, text, r"[A-Za-z]{3,}", " ".join)


def with_ligatures(rng, text):
    return text.replace("ffl", "ﬄ").replace("ff", "ﬀ").replace("fi", "ﬁ").replace("fl", "ﬂ")


def dashed(rng, text):
    return _at_one(rng, text, r"(?<=[A-Za-z]) (?=\d)", lambda _: rng.choice([" - ", "-", " – ", ": "]))


def reheaded(rng, text):
    forms = [
        "",
        "Special:",
        "Tricks of the Trade\n",
        "--- {} ---\n",
        "{} - ",
        "{}/Notes:",
        "Her {}:",
        "{} (12 PP)\n",
    ]
    return _at_one(rng, text, HEADING, lambda heading: rng.choice(forms).format(heading.strip(" :")))


def interrupted(rng, text):
    lines = [
        "THE SUNKEN CROWN",
        "Chapter 3: Rogues of the Fen",
        "She never speaks of the winter of the flood.",
    ]
    return _at_one(rng, text, r"\n", lambda _: f"\n{rng.choice(lines)}\n")


def unpunctuated(rng, text):
    return _at_one(rng, text, r"[(),;:]", lambda _: " ")


def run_together(rng, text):
    return _at_one(rng, text, r"\n", lambda _: " ")


DAMAGE = (
    *(mistyped, scanned, hyphenated, letter_spaced, with_ligatures, dashed, reheaded, interrupted),
    *(unpunctuated, run_together),
)
