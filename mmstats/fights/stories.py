"""A fight in a few sentences: how it opened, its turning points, and how it ended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby

from mmstats.characters.encounters import Encounter
from mmstats.display import in_words, on_one_line, plural
from mmstats.fights.events import Event
from mmstats.fights.moments import FALL, HEROES, SWING, VILLAINS, Moment, Witness, several

_USUAL_MOMENTS, _MOST_MOMENTS = 7, 10
"""Only falls and the scene's own events make a story longer than usual."""
_BEHIND, _LULL = 0.1, 4
"""The tide turns for a side that was so far behind. So many rounds with no moment are remarked on."""
_MOST_SAVES = 2
_VERBS = ("drops", "takes down", "fells")
_NOT_A_TURN = {"round", "arrive", "rule", "lost turn", "summoned"}


def story_of(encounter: Encounter, events: Sequence[Event]) -> str:
    witness, end = Witness(encounter, events), events[-1]
    turn = _turning_point(witness.moments, end)
    told = [*_opening(witness, events), *_middle(witness.moments, turn), *_ending(witness, events)]
    return on_one_line(" ".join(told))


def _opening(witness: Witness, events: Sequence[Event]) -> Iterator[str]:
    first = next(
        (each for each in events if each.round and each.fighter and each.event not in _NOT_A_TURN), None
    )
    if first is None:
        return
    side = witness.cast[str(first.fighter)].side
    if any(each.event == "round" and each.detail == "surprise" for each in events) and side <= VILLAINS:
        yield f"The {'villains' if side else 'heroes'} strike by surprise, {first.fighter} first."
    elif first.round == 1:
        yield f"{first.fighter} is first to act."


def _turning_point(moments: Sequence[Moment], end: Event) -> int | None:
    """The moment from which the winners, having been behind, never were again."""
    if end.detail or end.result == "stalemate":
        return None
    leads = [each.lead * (1 if end.result == "win" else -1) for each in moments]
    if min(leads, default=0) > -_BEHIND:
        return None
    turn = max(at for at, lead in enumerate(leads) if lead <= 0) + 1
    return turn if turn < len(moments) - 1 else None


def _rises(moments: Sequence[Moment]) -> dict[int, int]:
    """The place of the rise that undoes each fall, if one does."""
    down, found = dict[str, int](), {}
    for at, each in enumerate(moments):
        if each.kind == "fall":
            down[each.who] = at
        elif each.kind == "rise" and each.who in down:
            found[down.pop(each.who)] = at
    return found


def _weights(moments: Sequence[Moment], rises: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Each moment that is worth telling, and its weight beside the others."""
    falls = {(each.who, each.round) for each in moments if each.kind == "fall"}
    fallen, saves = set[str](), set[int]()
    for at, each in enumerate(moments):
        if each.kind in ("stagger", "save") and (each.who, each.round) in falls:
            continue
        if each.kind == "save":
            if each.round not in saves and len(saves) < _MOST_SAVES:
                yield at, each.weight
            saves.add(each.round)
        elif at in rises:
            if each.who not in fallen:
                yield at, SWING
            fallen.add(each.who)
        elif at not in rises.values():
            yield at, each.weight


def _kept(moments: Sequence[Moment], turn: int | None) -> list[int]:
    """A fall and the rise that undoes it are told together or not at all."""
    last, rises = len(moments) - 1, _rises(moments)
    weights = dict(_weights(moments, rises))
    # Among equals, those nearest the start and the end are kept.
    ranked = sorted(weights, key=lambda at: (-weights[at], min(at, last - at)))
    kept = set[int]()
    for at in [*([] if turn is None else [turn]), *ranked]:
        if len(kept) < (_MOST_MOMENTS if weights.get(at, FALL) >= FALL else _USUAL_MOMENTS):
            kept.update(next((pair for pair in rises.items() if at in pair), [at]))
    return sorted(kept)


def _clauses(moments: Sequence[Moment], verbs: Iterator[str], fallen: set[str]) -> Iterator[str]:
    for blow, group in groupby(moments, lambda each: each.blow):
        alike = list(group)
        again = all(each.who in fallen for each in alike)
        if blow:
            (attacker, means), names = blow, several([each.who for each in alike])
            yield f"{attacker} {next(verbs)} {names}{' again' * again}{means}"
        else:
            yield from (each.words for each in alike)
    fallen.update(each.who for each in moments if each.kind == "fall")


def _middle(moments: Sequence[Moment], turn: int | None) -> Iterator[str]:
    before, verbs, fallen = 0, cycle(_VERBS), set[str]()
    turned = len(moments) if turn is None else turn
    groups = groupby(_kept(moments, turn), lambda at: (moments[at].round, at >= turned))
    for place, ((number, _), group) in enumerate(groups):
        places = list(group)
        *rest, last = _clauses([moments[at] for at in places], verbs, fallen)
        words = f"{', '.join(rest)}, and {last}" if rest else last
        quiet = number - before > _LULL and not any(before < each.round < number for each in moments)
        if places[0] == turn:
            yield f"The tide turns {'there' if number == before else f'in round {number}'}: {words}."
        elif quiet:
            yield f"Nothing decisive happens until round {number}, when {words}."
        elif number == before + 1 and place % 2:
            yield f"A round later, {words}."
        else:
            yield f"In round {number}, {words}."
        before = number
    falls = Counter(each.who for each in moments if each.kind == "fall")
    yield from (
        f"In all, {name} goes down {count} times." for name, count in falls.most_common(1) if count > 2
    )


def _state(witness: Witness, name: str) -> str:
    bruises, staggered = witness.bruises[name], name in witness.staggered
    if not bruises:
        return "staggered" if staggered else "without a bruise"
    return f"{'staggered and ' * staggered}with {plural(bruises, 'bruise')}"


def _left(witness: Witness, side: int) -> str:
    """Who of a side is still in the fight."""
    standing, noun = witness.standing(side), "villains" if side else "heroes"
    everyone = [name for name in witness.side(side) if name not in witness.awaited]
    if len(standing) == 1:
        alone = "only " * (len(everyone) > 1)
        return f"{alone}{standing[0]} is still standing, {_state(witness, standing[0])}."
    down = [name for name in everyone if name in witness.out]
    shaken = [name for name in standing if name in witness.staggered]
    if not standing:
        return ""
    if len(standing) == len(everyone):
        told = f"{'both' if len(standing) == 2 else f'all {len(standing)}'} {noun} are still standing"
    elif 0 < len(down) < len(standing) and len(down) + len(standing) == len(everyone):
        told = f"all the {noun} but {several(down)} are still standing"
    else:
        told = f"{several(standing)} are still standing"
    return told + f", with {several(shaken)} staggered" * bool(shaken) + "."


def _ending(witness: Witness, events: Sequence[Event]) -> Iterator[str]:
    end = events[-1]
    result = {"win": "the heroes win", "loss": "the heroes lose"}.get(str(end.result), "it is a stalemate")
    if end.detail:
        yield f'It ends in round {end.round} with "{end.detail}": {result}.'
    elif any(each.event == "deadlock" for each in events):
        yield f"Nobody left can put a foe out, so {result}."
    else:
        yield f"After {plural(end.round, 'round')}, {result}."
    unfinished = [
        f'"{task}" at {done} successes' for task, done in witness.progress.items() if done != "done"
    ]
    if unfinished:
        yield f"That leaves {in_words(unfinished)}."
    sides = [left for side in (HEROES, VILLAINS) if (left := _left(witness, side))]
    yield from (
        f"{start}, {left}" for start, left in zip(("At the end", "On the other side"), sides, strict=False)
    )
