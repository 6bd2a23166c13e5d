"""Reading a formula: a Python expression over whole numbers, made into a short program and never run."""

import ast
import numbers
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from mmstats.errors import InputError, quoted, unknown

LONGEST, LARGEST = 300, 10**9
"""The most characters in a formula, and how far from zero any of its steps can go."""
SIDE_NAMES = ("heroes", "villains", "bystanders")
COUNTS = ("standing", "out", "staggered", "fled", "bruises")
"""The words that take the name of fighters."""
SCENE_WORDS = ("round", *COUNTS, "done")
RULE_WORDS = ("value", "pl", "minion", "has", "natural", "hit_by", "missed_by")
OPERATIONS = ("+", "-", "*", "//", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or", "min", "max")
"""Each takes two numbers. `if` takes three: the condition, and what it gives if that holds and if not."""

_NAMING = {**dict.fromkeys(COUNTS, "a fighter"), "done": "a task", "has": "a descriptor or an effect"}
_SIGNS: dict[type[ast.AST], str] = dict(
    zip(
        (
            *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod),
            *(ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq, ast.And, ast.Or),
        ),
        OPERATIONS,
        strict=False,
    )
)
_FUNCTIONS = ("min", "max", "abs")
_DASH = re.compile(r"""('[^']*'|"[^"]*")|[−–‑‒—]""")
"""A word processor's minus, outside names."""
_TRUTHS = {"true": 1, "false": 0}
_MOST_STEPS = 2 * LONGEST
"""`abs` and chains of comparisons repeat a part, which could otherwise double with each nesting."""


class Step(NamedTuple):
    """Of a program in postfix order: a "number", a word, one of OPERATIONS, or "if"."""

    word: str
    number: int = 0
    name: str | None = None
    """What the word is asked of. A count has None for the fighter whose formula it is."""
    span: tuple[int, int] = (0, 0)
    """Where the name stands in the text with its quotes, or else the word or number."""
    call: tuple[int, int] = (0, 0)
    """Where a word with a name stands, with its brackets."""


Program = tuple[Step, ...]


def fault(text: str, span: tuple[int, int], problem: object) -> InputError:
    """The error that marks the place in the formula."""
    start, end = span
    return InputError(f"{problem} See the mark in: {text[:start]}»{text[start:end]}«{text[end:]}")


def checked_formula(name: str, value: object, words: tuple[str, ...] = SCENE_WORDS) -> str:
    """The text, on one line, of a formula that uses only these words. A bare number will do."""
    if isinstance(value, numbers.Integral) and abs(int(value)) <= LARGEST:
        value = str(value)
    if not isinstance(value, str) or not value.strip():
        raise InputError(f'{name} must be a formula such as "round > 3", not {quoted(value)}.')
    text = _DASH.sub(lambda found: found[1] or "-", " ".join(value.split()))
    if len(text) > LONGEST:
        raise InputError(f"{name} may have at most {LONGEST} characters, not {len(text):,}.")
    try:
        for step in program_of(text):
            if step.word in RULE_WORDS and step.word not in words:
                known = f"{step.word} is not known here. Known: {', '.join(words)}."
                raise fault(text, step.span, known)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return text


@lru_cache(maxsize=1024)
def program_of(text: str) -> Program:
    for at, letter in enumerate(text):
        if not letter.isprintable():
            raise InputError(f"character {at + 1} of the formula, {letter!r}, cannot be printed.")
    try:
        with warnings.catch_warnings(action="ignore"):  # Python's advice on style means nothing here.
            tree = ast.parse(text, mode="eval")
    except SyntaxError as error:
        at = min(error.offset or len(text), len(text)) - 1
        hint = " Write == to compare." * (text[at] == "=") + " Write and, or, not." * (text[at] in "&|!")
        hint += " Use straight quotes." * (text[at] in "\u2018\u2019\u201c\u201d")
        raise fault(text, (at, at + 1), f"this cannot be read as a formula.{hint}") from None
    return tuple(_Reader(text).steps(tree.body))


def words_of(text: str) -> set[str]:
    return {step.word for step in program_of(text)} & {*SCENE_WORDS, *RULE_WORDS}


def naming_steps(text: str) -> Iterator[Step]:
    """The counts that name somebody, and each `done`."""
    return (step for step in program_of(text) if step.name is not None and step.word != "has")


def renamed(text: str, names: Mapping[str, str], words: tuple[str, ...] = COUNTS) -> str:
    """The formula with some fighters, or tasks, called otherwise. The keys are as the formula spells them."""
    spans = {step.span: str(step.name) for step in naming_steps(text) if step.word in words}
    for (start, end), name in sorted(spans.items(), reverse=True):
        if name in names:
            text = f"{text[:start]}{names[name]!r}{text[end:]}"
    return text


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.encoded = text, text.encode()

    def span(self, node: ast.expr) -> tuple[int, int]:
        """`ast` counts bytes."""
        start, end = (len(self.encoded[:at].decode()) for at in (node.col_offset, node.end_col_offset))
        return start, end

    def fault(self, node: ast.expr, problem: object) -> InputError:
        return fault(self.text, self.span(node), problem)

    def steps(self, node: ast.expr) -> list[Step]:
        steps = self._steps(node)
        if len(steps) > _MOST_STEPS:
            raise self.fault(node, "this is nested too deeply.")
        return steps

    def joined(self, parts: list[list[Step]], word: str) -> list[Step]:
        return parts[0] + [step for part in parts[1:] for step in (*part, Step(word))]

    def _steps(self, node: ast.expr) -> list[Step]:
        match node:
            case ast.Constant(value=int(number)) if number <= LARGEST:
                return [Step("number", int(number), span=self.span(node))]
            case ast.Constant(value=str()):
                raise self.fault(node, "a name in quotes belongs to a word, as in out('Name').")
            case ast.Constant():
                raise self.fault(node, f"numbers must be whole, and at most {LARGEST:,}.")
            case ast.Name():
                return self.word(node)
            case ast.Call(func=ast.Name() as called, keywords=[]):
                return self.call(called, node)
            case ast.UnaryOp(op=ast.Not()):
                return [*self.steps(node.operand), Step("number"), Step("==")]
            case ast.UnaryOp(op=ast.UAdd()):
                return self.steps(node.operand)
            case ast.UnaryOp(op=ast.USub()):
                return [Step("number"), *self.steps(node.operand), Step("-")]
            case ast.BinOp(op=ast.Div()):
                raise self.fault(node, "write // to divide, which rounds down.")
            case ast.BinOp() if type(node.op) in _SIGNS:
                return [*self.steps(node.left), *self.steps(node.right), Step(_SIGNS[type(node.op)])]
            case ast.BoolOp():
                return self.joined([self.steps(each) for each in node.values], _SIGNS[type(node.op)])
            case ast.Compare() if all(type(each) in _SIGNS for each in node.ops):
                terms = [self.steps(each) for each in (node.left, *node.comparators)]
                pairs = zip(terms, terms[1:], node.ops, strict=False)
                return self.joined(
                    [[*one, *two, Step(_SIGNS[type(sign)])] for one, two, sign in pairs], "and"
                )
            case ast.IfExp():
                return [*self.steps(node.test), *self.steps(node.body), *self.steps(node.orelse), Step("if")]
        allowed = "+ - * // %, comparisons, and, or, not, if ... else, min, max and abs"
        raise self.fault(node, f"a formula cannot do this. It has {allowed}.")

    def known(self, node: ast.Name) -> str:
        word = node.id.lower()
        if word not in (known := (*SCENE_WORDS, *RULE_WORDS, *_FUNCTIONS, *_TRUTHS)):
            raise self.fault(node, unknown("word", node.id, known))
        return word

    def word(self, node: ast.Name) -> list[Step]:
        word = self.known(node)
        if word in _TRUTHS:
            return [Step("number", _TRUTHS[word])]
        if word in _FUNCTIONS or (word in _NAMING and word not in COUNTS):
            raise self.fault(node, f"{word} needs brackets, with {_NAMING.get(word, 'numbers')} in them.")
        return [Step(word, span=self.span(node))]

    def call(self, called: ast.Name, node: ast.Call) -> list[Step]:
        word, given = self.known(called), node.args
        if word == "abs" and len(given) == 1:
            number = self.steps(given[0])
            return [*number, Step("number"), *number, Step("-"), Step("max")]
        if word in ("min", "max") and len(given) > 1:
            return self.joined([self.steps(each) for each in given], word)
        if word in _FUNCTIONS:
            raise self.fault(
                node, f"{word} takes {'one number' if word == 'abs' else 'two or more numbers'}."
            )
        if word not in _NAMING:
            raise self.fault(node, f"{word} takes no brackets.")
        match given:
            case [] if word in COUNTS:
                return [Step(word, span=self.span(called))]
            case [ast.Constant(value=str(name))] if name.strip():
                return [Step(word, name=name.strip(), span=self.span(given[0]), call=self.span(node))]
        raise self.fault(node, f"{word} takes the name of {_NAMING[word]} in quotes, as in {word}('Name').")
