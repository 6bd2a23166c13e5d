"""How fighters choose what to do."""

from functools import cached_property
from typing import Any

from mmstats.characters.values import Value, field, list_of, one_of, text

PRESETS = {
    "simple": ("first", "first", "roll", "none", "knockout", "none", "ignore", "straight"),
    "typical": ("obvious", "best", "routine", "advantages", "staggered", "basic", "follow", "tactical"),
    "expert": ("focus", "adaptive", "better", "any", "best", "all", "weigh", "tactical"),
}
CHOICES = {
    "target": ("first", "random", "focus", "obvious"),
    "attack": ("first", "best", "adaptive"),
    "minions": ("roll", "routine", "better"),
    "trades": ("none", "advantages", "any"),
    "hero_points": ("none", "knockout", "staggered", "best"),
    "actions": ("none", "basic", "all"),
    "scene": ("ignore", "follow", "weigh"),
    "movement": ("straight", "tactical"),
}
ORDERS = ("attack_first", "guard", "opening", "never")
_MOST_ENTRIES = 500


def _order() -> Any:
    return field(list_of(text, _MOST_ENTRIES), ())


class Tactics(Value):
    """A preset ("simple", "typical" or "expert"), with any of its choices changed, and any orders.

    Attributes:
        target: The "first" foe standing; a "random" one, kept until it drops; the "obvious" one, which is
            the same but for turning on a foe who is open to a finishing blow; or the side's "focus", the
            foe whose removal pays most.
        attack: The "first" listed; the "best" against that target; or "adaptive", the best for the
            target's present state.
        minions: Against a minion, "roll"; take a "routine" check where it hits; or the "better" of these.
        trades: "none"; the maneuvers that the fighter has "advantages" for; or "any" that pay.
        hero_points: Reroll a "knockout"; reroll "staggered" or worse and lift stunned; spend where
            they pay "best"; or "none".
        actions: "none" but attacks; "basic" adds Healing, waking, escaping, Fast Grab and Inspire;
            "all" adds extra effort, Recover, Defend, Aid, team attacks, feint, demoralize, grab and trip.
        scene: "ignore" a scene's endings, and only work at tasks as told; "follow" them, by going for whoever
            decides the fight and defending in the last rounds; or "weigh" these and tasks against attacking.
        movement: On a field, go "straight" at the target; or be "tactical", and also keep out of reach,
            spread out, spare friends, slam, throw and Ready.
        attack_first: Foes by name. While one stands and can be affected, nobody else is attacked.
        guard: Allies by name, to avenge, heal, wake, Aid and Interpose for before others.
        opening: The first standard actions, in order: names of attacks, or actions such as "Inspire".
        never: Attacks, actions and advantages that are not used.
    """

    preset: str = field(one_of(PRESETS), "typical")
    target: str = field(one_of(CHOICES["target"]))
    attack: str = field(one_of(CHOICES["attack"]))
    minions: str = field(one_of(CHOICES["minions"]))
    trades: str = field(one_of(CHOICES["trades"]))
    hero_points: str = field(one_of(CHOICES["hero_points"]))
    actions: str = field(one_of(CHOICES["actions"]))
    scene: str = field(one_of(CHOICES["scene"]))
    movement: str = field(one_of(CHOICES["movement"]))
    attack_first: tuple[str, ...] = _order()
    guard: tuple[str, ...] = _order()
    opening: tuple[str, ...] = _order()
    never: tuple[str, ...] = _order()

    def __init__(self, preset: str | None = None, **given: Any) -> None:
        super().__init__(preset=preset, **given)

    def _derive(self) -> None:
        self._set(**self._usual() | self._given)

    def _usual(self) -> dict[str, str]:
        return dict(zip(CHOICES, PRESETS[self.preset], strict=True))

    @property
    def _choices(self) -> tuple[str, ...]:
        return tuple(getattr(self, name) for name in CHOICES)

    @cached_property
    def _orders(self) -> dict[str, tuple[str, ...]]:
        return {name: entries for name in ORDERS if (entries := getattr(self, name))}

    @property
    def _lifted(self) -> list[str]:
        """The orders that were given as empty, which takes them away from tactics that these replace."""
        return [name for name in ORDERS if self._given.get(name) == ()]

    def _without_orders(self) -> "Tactics":
        return self.replace(**dict.fromkeys(ORDERS))

    def _replacing(self, old: "Tactics | None") -> "Tactics":
        """These tactics, with each of the old orders that they do not give themselves."""
        had = old._orders if old else {}
        return self.replace(**{name: entries for name, entries in had.items() if name not in self._given})

    @classmethod
    def _from(cls, name: str, value: Any) -> "Tactics":
        return cls(one_of(PRESETS)(name, value)) if isinstance(value, str) else super()._from(name, value)

    def __str__(self) -> str:
        changed = [
            f"{name}={getattr(self, name)}"
            for name, usual in self._usual().items()
            if getattr(self, name) != usual
        ]
        changed += [f"{name}={'+'.join(entries)}" for name, entries in self._orders.items()]
        return self.preset + (f" ({', '.join(changed)})" if changed else "")
