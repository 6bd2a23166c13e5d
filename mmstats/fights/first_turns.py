"""What each fighter does first, read from replays."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of
from mmstats.fights.events import Event

_ATTACKS = ("attack", "area", "nullify", "unreliable", "required check")
_DEEDS = {
    "task": "works at “{detail}”",
    "summon": "summons",
    "activate": "activates {attack}",
    "ready": "readies {attack}",
    "obscure": "brings down concealment",
    "deflect": "deflects attacks",
    "cover": "creates cover",
    "healing": "heals",
    "wake": "wakes an ally",
    "recover": "recovers",
    "defend": "defends",
    "aid": "aids an ally",
    "join team": "joins a team attack",
    "inspire": "uses Inspire",
    "feint": "feints",
    "demoralize": "demoralizes",
    "daze": "uses Daze",
    "disarm": "disarms",
    "grab": "grabs",
    "trip": "trips",
    "idle": "holds back",
    "flee": "flees",
}
_MOVES, _MOSTLY = "only moves", 0.6


class Opening(NamedTuple):
    """The commonest first turn of a fighter and its copies. Shares are of the fights in which they act.

    Attributes:
        deed: In words, such as "uses Gavel".
        target: Whom that deed is for, if it is the same in most of them.
        favorite: The attack that they make in most rounds of the whole fight.
    """

    deed: str
    share: float
    target: str | None
    favorite: str | None


class _Turn(NamedTuple):
    deed: str
    target: str | None
    approach: str
    """Words for any move that goes with the deed."""


def _deed(event: Event) -> str | None:
    if event.event in _ATTACKS:
        return f"uses {event.attack or 'Nullify'}"
    if event.event == "activate" and event.detail == "move":
        return None
    return _DEEDS[event.event].format_map(event._asdict()) if event.event in _DEEDS else None


def _first_turn(events: Sequence[Event]) -> _Turn | None:
    """From one fighter's events."""
    acts = [each for each in events if _deed(each) or each.event == "move"]
    if not acts:
        return None
    turn = [each for each in acts if each.round == acts[0].round]
    # An attack is announced, by its area or a check that it works, before it has a target.
    deed = next(filter(None, map(_deed, turn)), _MOVES)
    alike = [each for each in turn if (_deed(each) or _MOVES) == deed]
    target = next((stem(each.target) for each in alike if each.target), None)
    moves = next((each.detail for each in turn if each.event == "move"), None)
    if deed == _MOVES:
        return _Turn("closes in" if moves in ("approach", "run", "charge", "jump") else deed, target, "")
    return _Turn(deed, target, {"charge": "charges and ", None: ""}.get(moves, "moves and "))


def openings(
    encounter: Encounter, groups: Sequence[Sequence[int]], fights: int, seed: int
) -> list[Opening | None]:
    """For each group of places; None for one that never acts in these fights."""
    layout = Layout(encounter)
    group_of = {layout.names[place]: at for at, places in enumerate(groups) for place in places}
    firsts: list[list[_Turn]] = [[] for _ in groups]
    attacks = [Counter[str]() for _ in groups]
    for number in range(fights):
        own: dict[str, list[Event]] = {name: [] for name in group_of}
        for event in events_of(layout, seed, number):
            if event.fighter in own:
                own[event.fighter].append(event)
        for name, events in own.items():
            if first := _first_turn(events):
                firsts[group_of[name]].append(first)
            made = dict.fromkeys((each.round, each.attack) for each in events if each.event == "attack")
            attacks[group_of[name]].update(attack for _, attack in made if attack)
    return [_commonest(*each) for each in zip(firsts, attacks, strict=True)]


def _commonest(firsts: Sequence[_Turn], attacks: Counter[str]) -> Opening | None:
    if not firsts:
        return None
    ((deed, count),) = Counter(each.deed for each in firsts).most_common(1)
    alike = [each for each in firsts if each.deed == deed]
    ((target, aimed),) = Counter(each.target for each in alike).most_common(1)
    ((approach, _),) = Counter(each.approach for each in alike).most_common(1)
    favorite = attacks.most_common(1)[0][0] if attacks else None
    return Opening(
        approach + deed, count / len(firsts), target if aimed > _MOSTLY * count else None, favorite
    )
