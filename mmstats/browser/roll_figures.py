"""The answers to questions about one roll, worded, with the book's figure wherever house rules change it."""

import math
import re
from typing import Any

from mmstats.browser.encounters import Keys
from mmstats.display import decimal, percent, plural, sentence_case
from mmstats.rolls.attacks import AttackResult
from mmstats.rolls.repeated_attacks import DropResult
from mmstats.rolls.roll_results import RollResult
from mmstats.sampling.chains import HORIZON

_WORDS = {
    "success": "to succeed",
    "aim_reached": "reaches the degree aimed for",
    "point_spent": "spends the point",
    "hit": "to hit",
    "critical": "a critical hit",
    "fumble": "a fumble",
    "affected": "affects the target",
    "dropped": "drops it at once",
    "target_point_spent": "the target spends its point",
}
_SHARES = {0.5: "half the time", 0.9: "nine times in ten"}
_MARKS = (0.1, 0.25, 0.5, 0.75, 0.9)


def shown(chance: float, digits: int = 2) -> str:
    return re.sub(r"\.0+%|(\.\d*[1-9])0+%", r"\1%", percent(chance, digits))


def _beside(text: str, book: str | None) -> Keys:
    return {"text": text, "book": None if book == text else book}


def _chance(label: str, exact: float, book: float | None, rolled: float | None = None) -> Keys:
    return _beside(shown(exact), None if book is None else shown(book)) | {
        "label": label,
        "share": float(exact),
        "rolled": None if rolled is None else f"{rolled:.1%}",
    }


def _degree(degree: int) -> str:
    return f"{'Success' if degree > 0 else 'Failure'}, {plural(abs(degree), 'degree')}"


def _outcomes(result: RollResult) -> dict[int, tuple[Any, float, float]]:
    question = result._question
    _, values, figures = question.outcomes()
    rows = zip(values.tolist(), figures.exact, figures.simulated, strict=True)
    return {value: (question.outcome_label(value), exact, rolled) for value, exact, rolled in rows}


def _outcome_rows(result: RollResult, book: RollResult | None) -> list[Keys]:
    ours, theirs = _outcomes(result), _outcomes(book) if book else {}
    graded, rows = result._question.outcome_name == "degree", []
    for value, (label, *_) in sorted((theirs | ours).items(), reverse=graded):
        _, exact, rolled = ours.get(value, (label, 0, 0))
        usual = theirs.get(value, (label, 0, 0))[1] if book else None
        row = _chance(_degree(value) if graded else sentence_case(label), exact, usual, rolled)
        rows.append(row | {"good": value > 0})
    return rows


def _critical_rows(result: RollResult | None) -> dict[str, float]:
    rows = result._critical_outcomes if isinstance(result, AttackResult) else None
    return dict(zip(rows.labels, rows.figures.exact, strict=True)) if rows else {}


def roll_figures(result: RollResult, book: RollResult | None) -> Keys:
    headline, *facts = (
        _chance(_WORDS[name], found, book._measured[name] if book else None, found.simulated)
        for name, found in result._measured.items()
        if not (needs := result._question.measures[name].shown_with) or result.inputs.keys() & needs
    )
    tables = [{"title": "What comes of it", "rows": _outcome_rows(result, book)}]
    if critical := _critical_rows(result):
        usual = _critical_rows(book)
        rows = [
            _chance(sentence_case(label), critical.get(label, 0), usual.get(label, 0) if book else None)
            for label in critical | usual
        ]
        tables.append({"title": "The critical's own effect", "rows": rows})
    question = result._question
    drops = None
    if isinstance(result, AttackResult) and question.asked.effect != "weaken":
        # Each reroll multiplies the work by a die's faces, and custom rules multiply the states.
        rerolls = question.asked.hero_point + question.asked.target_hero_point
        drops = "slowly" if rerolls + bool(result.rules.custom) > 1 else "quickly"
    return {"title": question.title(), "headline": headline, "facts": facts, "tables": tables, "drops": drops}


def _count(attacks: float, digits: int) -> str:
    return decimal(attacks, digits) or f">{HORIZON:,}"


def _counts(result: DropResult) -> dict[str, str]:
    needed = {f"are enough {words}": _count(result.quantile(share), 0) for share, words in _SHARES.items()}
    return {"attacks on average": _count(result.mean, 1)} | needed


def drop_figures(result: DropResult, book: DropResult | None) -> Keys:
    usual = _counts(book) if book else {}
    rows = [
        _chance(plural(count, "attack"), result.within(count), book.within(count) if book else None)
        for count in sorted({1, *(int(count) for count in map(result.quantile, _MARKS) if count <= HORIZON)})
    ]
    return {
        "facts": [
            _beside(text, usual.get(label)) | {"label": label}
            for label, text in _counts(result).items()
            if text != _count(math.inf, 0)
        ],
        "tables": [{"title": "Dropped within", "rows": rows}],
    }
