"""Formulas: read as Python reads them, marked where they are wrong, and never run."""

import random

import numpy as np
import pytest

import mmstats as mm
from mmstats.formulas import LARGEST, LONGEST, checked_formula, renamed
from mmstats.rules.arithmetic import evaluate


def value_of(text, round=1):
    return evaluate(checked_formula("when", text), lambda step: round)


def some_formula(random, leaves, depth=3):
    """Python gives the same as we do for these, since truth values are 1 or 0 and no divisor is 0."""
    if not depth or random.random() < 0.15:
        return random.choice([*leaves, str(random.randint(-9, 9))])
    a, b, c = (some_formula(random, leaves, depth - 1) for _ in range(3))
    sign = random.choice(["+", "-", "*", "<", "<=", ">", ">=", "==", "!="])
    shapes = [f"{a} {sign} {b}"] * 6 + [f"{a} < {b} <= {c}", f"{a} if {b} else {c}", f"not {a}", f"-{a}"]
    shapes += [f"{a} // {random.choice([-3, 2])}", f"{a} % {random.choice([-3, 4])}", f"abs({a})"]
    shapes += [f"min({a}, {b})", f"max({a}, {b}, {c})", f"{a} > 0 and {b} > 0", f"{a} > 0 or {b} > 0"]
    return f"({random.choice(shapes)})"


def test_formulas_mean_what_python_means():
    dice, rounds = random.Random(1), np.arange(1, 8)
    for _ in range(500):
        if len(text := some_formula(dice, ["round"])) <= LONGEST:
            expected = [eval(text, {"round": int(each)}) for each in rounds]
            assert np.broadcast_to(value_of(text, rounds), 7).tolist() == expected, text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[("7 // 0", 0), ("7 % 0", 0), ("2 and 3", 1), ("0 or 5", 1), ("(1 < 2) + (2 < 3)", 2)],
        *[(" Round\n + true ", 2), (4, 4), ("999999999 * 999999999 * 999999999", LARGEST)],
        *[("-" * 298 + "1", 1), ("+".join("1" * 150), 150)],
    ],
)
def test_where_formulas_differ_from_python(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rond > 3", "Did you mean 'round'.*»rond« > 3"),
        ("out('é') and stagered('é')", "Did you mean 'staggered'.* and »stagered«"),
        ("round = 3", "Write == .*»=«"),
        ("round / 2", "write //"),
        ("round > 2.5", "whole.*»2.5«"),
        ("out(Sexton)", "in quotes"),
        ("out(\u2018Sexton\u2019)", "straight quotes"),
        ("done", "needs brackets"),
        ("round()", "no brackets"),
        ("min(1)", "two or more"),
        ("value > 1", "value is not known here"),
        ("round >", "cannot be read"),
        ("1+" * 200 + "1", "at most 300"),
        ("abs(" * 40 + "1" + ")" * 40, "too deeply"),
        ("__import__('os').system('true')", "cannot do this"),
        ("9 ** 9 ** 9", "cannot do this"),
        ("[x for x in 'ab']", "cannot do this"),
        ("1\x00", "cannot be printed"),
        (None, "must be a formula"),
    ],
)
def test_a_slip_is_marked(text, words):
    with pytest.raises(mm.InputError, match=words):
        checked_formula("when", text)


def test_any_text_is_read_or_refused():
    dice, read = random.Random(2), 0
    pieces = "round out done has min abs ( ( ) ) ) 'A' '' \" , 1 0 1e9 0x1 + - * ** // < == = := if else not"
    pieces = [
        *pieces.split(),
        *[
            "and",
            "lambda",
            ":",
            ".",
            "[",
            "]",
            "{",
            "}",
            "f'",
            "b'A'",
            "\\",
            "#",
            ";",
            "é",
            "�",
            "\n",
            "None",
            "is",
            "in",
            "yield",
        ],
    ]
    for _ in range(20_000):
        text = dice.choice(["", " "]).join(dice.choices(pieces, k=dice.choice([1, 2, 3, 3, 5, 9, 90])))
        try:
            assert abs(value_of(text)) <= LARGEST
            read += 1
        except mm.InputError:
            pass
    assert read > 300


def test_renaming_leaves_tasks_alone():
    text = "out('É') + abs(bruises('É')) > done('É')"
    assert renamed(text, {"É": "O'Neil"}) == """out("O'Neil") + abs(bruises("O'Neil")) > done('É')"""


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"endings": {"when": "out('Sexten')", "result": "win"}}, "Did you mean 'Sexton'.*»'Sexten'«"),
        ({"endings": {"when": "done('Rope')", "result": "win"}}, "unknown task 'Rope'"),
        ({"endings": {"when": "out()", "result": "win"}}, "nobody's own"),
        ({"endings": {"when": "out('bystanders')", "result": "win"}}, "unknown fighter"),
        ({"endings": {"when": "round > 2"}}, "result is missing"),
        ({"endings": [{"when": "round > 2", "result": "win"}] * 2}, "already an ending"),
        ({"bystanders": {"pl": 0, "flees": "out('Nobody')"}}, "flees: unknown fighter"),
        ({"bystanders": {"pl": 0, "arrives": 0}}, "from 1 to 100"),
        ({"tasks": {"name": "Hack", "skill": "Technology", "dc": 20}}, "cannot roll Technology"),
        ({"tasks": {"name": "Lift", "skill": "strength", "dc": 20, "by": "Sextan"}}, "Did you mean 'Sexton'"),
        ({"rules": {"custom": {"changes": "attack", "to": "1", "who": "Sextan"}}}, "who: unknown fighter"),
        ({"rules": {"custom": {"changes": "attack", "to": "hit_by"}}}, "hit_by is not known here"),
    ],
)
def test_a_scene_checks_its_names(fields, words):
    with pytest.raises(mm.InputError, match=words):
        mm.Encounter(heroes="pl10", villains={"name": "Sexton", "pl": 10}, **fields)
