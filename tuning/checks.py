"""What is measured on one numbered encounter. Each check gives its cases under the name of a target."""

from collections.abc import Callable, Iterator
from math import sqrt
from random import Random

import mmstats as mm
from tuning.comparisons import SMALL, Case, Reading, compare
from tuning.duellists import duel_number
from tuning.duels import best_play
from tuning.fields import on_field
from tuning.gifts import SIDES, gifts_for
from tuning.parties import encounter_number
from tuning.powers import FIRST_WITH_POWERS, gifts_of_powers

PRESETS = ("typical", "expert")
STALLING = 0.1
_DUEL_MULTIPLE = 50
"""Duels are quick, and their gaps are small."""

Cases = Iterator[tuple[str, Case]]


def _facing(encounter: mm.Encounter, side: str, own: str, opponents: str) -> Reading:
    heroes, villains = (own, opponents) if side == "heroes" else (opponents, own)
    if heroes == villains:  # The other checks have played this one.
        return Reading(encounter.replace(tactics=own), side)
    return Reading(encounter.replace(hero_tactics=heroes, villain_tactics=villains), side)


def gifts(number: int, fights: int) -> Cases:
    encounter = encounter_number(number)
    given = (gifts_of_powers if number >= FIRST_WITH_POWERS else gifts_for)(encounter, number)
    for gift in (given if encounter.distance is None else on_field(given, encounter, number)).values():
        for preset in PRESETS:
            before, after = (_facing(each, gift.side, preset, preset) for each in (encounter, gift.encounter))
            yield f"gifts, {preset}", compare(number, gift.words, before, after, fights)


def presets(number: int, fights: int) -> Cases:
    """Each side against `simple` opponents, and one side against better ones."""
    encounter = encounter_number(number)
    for side, opponents in (
        *((side, "simple") for side in SIDES),
        (SIDES[number % 2], PRESETS[number // 2 % 2]),
    ):
        expert = _facing(encounter, side, "expert", opponents)
        for rival in ("typical", "simple"):
            words = f"{side} go from {rival} to expert, against {opponents}"
            before = _facing(encounter, side, rival, opponents)
            yield f"expert beside {rival}", compare(number, words, before, expert, fights)


def strength(number: int, fights: int) -> Cases:
    for side in SIDES:
        before, after = (
            _facing(encounter_number(number), side, own, "simple").at_stage(0, fights, number)
            for own in ("simple", "expert")
        )
        yield "expert against simple", Case(number, side, before, after, False)


def _reordered(encounter: mm.Encounter, random: Random) -> mm.Encounter:
    """Attacks are reversed; fighters are reversed and then turned, so that any of them may come first."""
    sides = {}
    for side in SIDES:
        members = [each.replace(attacks=each.attacks[::-1]) for each in getattr(encounter, side)[::-1]]
        turn = random.randrange(max(len(members) - 1, 1))
        sides[side] = members[turn:] + members[:turn]
    return encounter.replace(**sides)


def order(number: int, fights: int) -> Cases:
    encounter = encounter_number(number)
    reordered = _reordered(encounter, Random(f"order {number}"))
    for preset in PRESETS:
        before, after = (_facing(each, "heroes", preset, preset) for each in (encounter, reordered))
        words = "fighters and attacks in another order"
        yield f"order, {preset}", compare(number, words, before, after, fights, either_way=True)


def copies(number: int, fights: int) -> Cases:
    """A side's last fighter is made a twin of its first, unless it has a twin already."""
    encounter, side = encounter_number(number), SIDES[number % 2]
    *others, last = getattr(encounter, side)
    if not others or encounter._is_scene or encounter.rules.custom:  # Those tell twins apart by name.
        return
    twin = next((each for each in others if each.replace(name=last.name) == last), others[0])
    twinned = encounter.replace(**{side: [*others, twin.replace(name=last.name)]})
    for preset in PRESETS:
        before, after = (Reading(twinned.replace(tactics=preset), each.name) for each in (twin, last))
        words = f"falls of {twin.name} and of its twin {last.name}"
        yield f"copies, {preset}", compare(number, words, before, after, fights, either_way=True)


def stalls(number: int, fights: int) -> Cases:
    for preset in PRESETS:
        reading = Reading(encounter_number(number).replace(tactics=preset), "stalemate")
        share = reading.at_stage(0, fights, number)
        if abs(share - STALLING) < 4 * sqrt(STALLING * (1 - STALLING) / fights):
            share = reading.at_stage(1, fights, number)
        yield (
            f"stalls, {preset}",
            Case(number, "stalemates", 0, share, share > STALLING, (reading.encounter,)),
        )


def duels(number: int, fights: int) -> Cases:
    duel, played = duel_number(number), fights * _DUEL_MULTIPLE
    best, expert = best_play(duel), Reading(duel, "heroes").chance(played, number)
    (hero,), noise = duel.heroes, 2 * sqrt(expert * (1 - expert) / played)
    words = f"best play, then expert: hero points {hero.hero_points}; {', '.join(hero.advantages) or 'plain'}"
    yield "duels", Case(number, words, best, expert, best - expert > SMALL + noise, (duel,))


CHECKS: dict[str, Callable[[int, int], Cases]] = {
    check.__name__: check for check in (gifts, presets, strength, order, copies, stalls, duels)
}
