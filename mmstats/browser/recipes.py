"""The recipes of docs/house-rules.md, as rules to start from."""

from typing import Any, NamedTuple

BOSS, HERO, TASK = "Sexton", "Kilnlight", "Light the lamps"
"""The manual's names, which give way to an encounter's own."""


class Recipe(NamedTuple):
    about: str
    rules: list[dict[str, Any]]


def _rule(name: str, changes: str, to: str, **keys: Any) -> dict[str, Any]:
    return {"name": name, "changes": changes, "to": to} | keys


_FAILS = "missed_by > (5 if natural == 20 else 0)"
_UNLESS = "if has('damage') and not minion else value"
RECIPES = {
    "A boss acts twice": Recipe("Two turns in every round.", [_rule("Twice", "turns", "2", who=BOSS)]),
    "An escalation die": Recipe(
        "The heroes gain +1 to attack in each round after the first, up to +6.",
        [_rule("Escalation", "attack", "value + min(round - 1, 6)", who="heroes")],
    ),
    "A boss lowers three failed checks by a degree": Recipe(
        "It saves them for failures of three degrees or more.",
        [_rule("Hardy", "degrees", "value - 1 if value >= 3 else value", who=BOSS, uses=3)],
    ),
    "Any failed resistance check gives a bruise": Recipe(
        "Afflictions and Weaken wear a target down too.", [_rule("Wear", "bruises", f"max(value, {_FAILS})")]
    ),
    "Minions take two hits": Recipe(
        "A minion's first failure only bruises it.",
        [
            _rule("Still up", "degrees", "0 if minion and not bruises() else value"),
            _rule("First hit", "bruises", f"{_FAILS} if minion else value"),
        ],
    ),
    "Hit points in place of the damage track": Recipe(
        "Bruises count the points lost, and at 40 the fighter falls.",
        [
            _rule("Out at 40", "degrees", f"4 * (missed_by >= 40) {_UNLESS}"),
            _rule("Points lost", "bruises", f"max(missed_by - bruises(), 0) {_UNLESS}"),
        ],
    ),
    "Darkness, until a task is done": Recipe(
        "Everyone attacks at -2 until then. The scene needs a task.",
        [_rule("Darkness", "attack", f"value if done({TASK!r}) else value - 2")],
    ),
    "+2 against fire for one fighter": Recipe(
        "A bonus to resist one descriptor.",
        [_rule("Fireproof", "resistance", "value + 2 * has('fire')", who=HERO)],
    ),
}
