"""The odds of single rolls. A slip in a field comes back with the form, so that it can be shown there."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from mmstats.browser.encounters import Keys
from mmstats.browser.roll_figures import drop_figures, roll_figures, shown
from mmstats.browser.roll_forms import QUESTIONS, Form, in_plain_words
from mmstats.display import in_words, plural
from mmstats.errors import LIMIT, InputError, quoted, whole
from mmstats.formats.spreadsheets import csv_bytes
from mmstats.results import listed
from mmstats.rolls.questions import Question
from mmstats.rolls.repeated_attacks import DropQuestion
from mmstats.rules.checks import NAMED_DCS
from mmstats.rules.options import Rules
from mmstats.sampling.runs import Run
from mmstats.sweeps.grids import EVEN_CHANCE, Sweep
from mmstats.sweeps.sweeping import sweep

ROLLS, SEED, MOST_LINES = 10_000, 1, 61
Found = TypeVar("Found")


class _RulesError(InputError):
    """The house rules cannot be read."""


class _RefusalError(InputError):
    """A custom rule cannot be worked out for this question."""


class _Asked:
    """A form's question. With `lenient`, a rule that it refuses is left out, and a note says so."""

    def __init__(
        self, asking: type[Question], arguments: Keys, rules: Keys | None, lenient: bool = False
    ) -> None:
        self.asking, self.arguments, self.left_out = asking, arguments, list[str]()
        try:
            self.rules = Rules(**rules or {})
        except InputError as error:
            raise _RulesError(error) from None
        # A field stays filled in while another makes it idle, as the attack bonus does under Area.
        self.idle = self._prepared(self.rules.replace(custom=())).unused
        self.arguments = {name: value for name, value in arguments.items() if name not in self.idle}
        kept = []
        for rule in self.rules.custom:
            try:
                self._prepared(self.rules.replace(custom=[rule]))
                kept.append(rule)
            except InputError as error:
                if not lenient:
                    raise _RefusalError(error) from None
                self.left_out.append(quoted(rule.name))
        self.rules = self.rules.replace(custom=kept)

    def _prepared(self, rules: Rules) -> Question:
        every = (self.asking.defaults() | self.arguments).items()
        return self.asking(
            {name: self.asking.checked(name, value) for name, value in every}, rules, Run(0, 0)
        )

    def both(self, answer: Callable[[Rules], Found]) -> tuple[Found, Found | None]:
        """Under the house rules, and by the book if there are any."""
        return answer(self.rules), answer(Rules()) if self.rules.changes() else None

    def results(self, rolls: int) -> tuple[Any, Any]:
        ask = self.asking.function
        return self.both(lambda rules: ask(**self.arguments, rules=rules, trials=rolls, seed=SEED))

    def remarks(self, form: Form, notes: tuple[str, ...]) -> Keys:
        idle = [f"{form.label(name)} is not used: {why}." for name, why in self.idle.items()]
        return {"notes": [*map(in_plain_words, [*idle, *notes])], "left_out": in_words(self.left_out)}


def _own(asking: type[Question], form: Form) -> Keys:
    return {name: value for name, value in form.arguments.items() if name in asking.defaults()}


def _problem(form: Form, error: InputError) -> Keys:
    """With the field at fault, which the package's messages name first."""
    if isinstance(error, _RulesError):
        return {"text": "A house rule has a slip in it. It is marked under House rules.", "rules": True}
    name, _, rest = str(error).partition(" ")
    if name not in form.fields:
        return {"text": in_plain_words(str(error)), "refused": isinstance(error, _RefusalError)}
    rest = re.sub(r"^is missing:.*", "is needed.", rest)
    return {"text": in_plain_words(f"{form.label(name)} {rest}"), "field": name}


def _told(form: Form, find: Callable[[], Keys]) -> Keys:
    try:
        return {"answer": find()}
    except InputError as error:
        return {"problem": _problem(form, error)}


def odds(
    question: str,
    given: Keys,
    rules: Keys | None = None,
    encounter: Keys | None = None,
    lenient: bool = False,
) -> Keys:
    """The form of a "check", an "opposed" check, an "attack" or the "table", with its answer or problem."""
    form = Form(question, given, encounter)

    def find() -> Keys:
        asked = _Asked(QUESTIONS[question], _own(QUESTIONS[question], form), rules, lenient)
        result, book = asked.results(ROLLS)
        return (
            roll_figures(result, book) | asked.remarks(form, result.notes) | {"rolls": plural(ROLLS, "roll")}
        )

    found = _told(form, (lambda: _Table(form, rules, lenient).figures()) if question == "table" else find)
    return form.layout() | found | {"question": question}


def attacks_to_drop(
    given: Keys, rules: Keys | None = None, encounter: Keys | None = None, lenient: bool = False
) -> Keys:
    """Asked apart from the attack itself, since some house rules make it slow."""
    form = Form("attack", given, encounter)

    def find() -> Keys:
        asked = _Asked(DropQuestion, _own(DropQuestion, form), rules, lenient)
        result, book = asked.results(0)
        once = [form.label(name) for name in form.arguments if name not in DropQuestion.defaults()]
        notes = [f"These figures leave out: {in_words(once)}."] * bool(once)
        if form.arguments.keys() & {"hero_point", "target_hero_point"}:
            notes.append("Each has one hero point at most: for the first miss, or against a knockout.")
        return drop_figures(result, book) | asked.remarks(form, (*notes, *result.notes))

    return _told(form, find)


class _Table:
    def __init__(self, form: Form, rules: Keys | None, lenient: bool) -> None:
        self.form = form
        self.bonuses, self.dcs = self._range("bonus"), self._range("dc")
        corner = {"bonus": self.bonuses[0], "dc": self.dcs[0]}
        asking = QUESTIONS["table"]
        self.asked = asked = _Asked(asking, _own(asking, form) | corner, rules, lenient)
        self.options = {name: value for name, value in asked.arguments.items() if name not in corner}
        swept: Keys = self.options | {"bonus": self.bonuses, "dc": self.dcs, "measure": "aim_reached"}
        self.result, self.book = asked.both(
            lambda rules: sweep(asking.function, rules=rules, trials=0, **swept)
        )

    def _range(self, axis: str) -> range:
        def end(part: str, least: int) -> int:
            if (value := self.form.value(name := f"{axis}_{part}")) is None:
                raise InputError(f"{name} is needed.")
            return whole(name, value, least)

        low = end("from", -LIMIT)
        values = range(low, end("to", low) + 1, end("step", 1))
        if len(values) > MOST_LINES:
            raise InputError(
                f"{axis}_to makes {len(values):,} lines, and {MOST_LINES} fit. Lower it, or raise the step."
            )
        return values

    def grid(self, result: Sweep) -> list[list[float]]:
        exact = {(row["bonus"], row["dc"]): row["exact"] for row in result._frame.records()}
        return [[exact[bonus, dc] for dc in self.dcs] for bonus in self.bonuses]

    def figures(self) -> Keys:
        def cell(chance: float, book: float) -> Keys:
            text, usual = (shown(each, 0).removesuffix("%") for each in (chance, book))
            even = round(chance, 12) >= EVEN_CHANCE
            return {"text": text, "book": None if usual == text else usual, "share": chance, "even": even}

        rows = zip(self.bonuses, self.grid(self.result), self.grid(self.book or self.result), strict=True)
        aim = self.options.get("aim")
        goal = f"of at least degree {aim:+}" if aim else "to succeed"
        return self.asked.remarks(self.form, self.result.notes) | {
            "title": f"Percent chance {goal}",
            "even": shown(EVEN_CHANCE),
            "dcs": [{"dc": dc, "name": NAMED_DCS.get(dc)} for dc in self.dcs],
            "rows": [
                {"bonus": f"{bonus:+}", "cells": [*map(cell, ours, book)]} for bonus, ours, book in rows
            ],
        }


def table_csv(given: Keys, rules: Keys | None = None, lenient: bool = False) -> str:
    """The exact chances, laid out as on the page, with any options and house rules in further columns."""
    table = _Table(Form("table", given, None), rules, lenient)
    house = table.asked.rules
    under = {"Options": listed(table.options), "House rules": str(house) if house.changes() else ""}
    under = {heading: text for heading, text in under.items() if text}
    rows = zip(table.bonuses, table.grid(table.result), strict=True)
    header = ["Bonus", *(f"DC {dc}" for dc in table.dcs), *under]
    return csv_bytes([header, *([bonus, *chances, *under.values()] for bonus, chances in rows)]).decode()
