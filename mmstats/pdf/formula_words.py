"""A scene's formula as it would be said at the table."""

import ast
from collections.abc import Callable

_STATES = {"out": "out", "standing": "standing", "staggered": "staggered", "fled": "gone"}


class _UnsayableError(Exception):
    """The formula has a part with no plain wording."""


def formula_words(formula: str, count_of: Callable[[str], int]) -> str:
    """The formula itself, if any part has no plain wording. `count_of` says how many go by a name.

    >>> formula_words("round > 7 or out('Porter') >= 2", lambda name: 3)
    'round 8 has come or at least 2 of Porter ×3 are out'
    """
    try:
        return _said(ast.parse(formula, mode="eval").body, count_of)
    except _UnsayableError:
        return formula


def _said(node: ast.expr, count_of: Callable[[str], int]) -> str:
    match node:
        case ast.BoolOp():
            parts = (
                f"({_said(each, count_of)})" if isinstance(each, ast.BoolOp) else _said(each, count_of)
                for each in node.values
            )
            return (" and " if isinstance(node.op, ast.And) else " or ").join(parts)
        case ast.UnaryOp(op=ast.Not()):
            return _at_least(node.operand, 0, count_of)
        case ast.Compare(ops=[ast.Eq()], comparators=[ast.Constant(value=0)]):
            return _at_least(node.left, 0, count_of)
        case ast.Compare(ops=[ast.Gt() | ast.GtE() as sign], comparators=[ast.Constant(value=int(number))]):
            if least := number + isinstance(sign, ast.Gt):
                return _at_least(node.left, least, count_of)
    return _at_least(node, 1, count_of)


def _at_least(node: ast.expr, least: int, count_of: Callable[[str], int]) -> str:
    """That a word has reached a number; or with 0, that it is 0."""
    match node:
        case ast.Name(id=word) | ast.Call(func=ast.Name(id=word), args=[]):
            name = None
        case ast.Call(func=ast.Name(id=word), args=[ast.Constant(value=str(name))]):
            pass
        case _:
            raise _UnsayableError
    word = word.lower()
    if word == "round" and least:
        return f"round {least} has come"
    if word == "done" and least <= 1:
        return f"“{name}” is {'done' if least else 'not done'}"
    several = name is not None and count_of(name) > 1
    who = f"the {name}" if name in ("heroes", "villains", "bystanders") else name or "it"
    if word == "bruises":
        bruises = f"{least} or more bruises" if least else "no bruises"
        return f"there are {bruises} on {who} in all" if several else f"{who} has {bruises}"
    if word in _STATES and several:
        amount = {0: "none", 1: "any"}.get(least, f"at least {least}")
        who += f" ×{count_of(str(name))}" * (who == name)
        return f"{amount} of {who} {'are' if least > 1 else 'is'} {_STATES[word]}"
    if word in _STATES and least <= 1:
        return f"{who} is {'not ' * (not least)}{_STATES[word]}"
    raise _UnsayableError
