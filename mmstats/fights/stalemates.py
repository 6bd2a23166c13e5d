"""Why a fight does not end."""

from collections.abc import Iterator

import numpy as np

from mmstats.characters import targeting
from mmstats.characters.attack_traits import can_drop, parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.orders import orders_of
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import layout_of
from mmstats.combat.setup.repertoires import repertoire
from mmstats.combat.state import options
from mmstats.fights.field_obstacles import Gaps
from mmstats.fights.figures import FightFigures
from mmstats.rules.options import Rules
from mmstats.rules.resistance import STOPPED, rank_resisted, reduced_rank

_MOST_REASONS = 3


def reason(result: FightFigures) -> str:
    """For each side, the foe who most often stands at the end, and what keeps it up."""
    encounter, tallies, told = result.encounter, result._counts.fighters, []
    downs = tallies["downs"].sum(axis=1)
    for side, wins in enumerate((result.win, result.loss)):
        foes = [place for place in range(len(downs)) if encounter._side_of(place) == 1 - side]
        foe = min(foes, key=lambda place: downs[place])
        fell = tallies["first_falls"][foe].any() or wins > 0
        name, why = encounter.names[foe], list(dict.fromkeys(_obstacles(encounter, foe)))
        verb = f"often fail to finish {name}" if fell else f"never drop {name}"
        listed = "; ".join(why[:_MOST_REASONS]) + "; and more" * (len(why) > _MOST_REASONS)
        told.append(f"The {SIDES[side]} {verb} ({listed or 'their attacks are too weak or too few'}).")
    return " ".join(told)


def standoff(result: FightFigures) -> str:
    """Two foes who cannot hurt each other, if there are such, as a sentence."""
    heroes, names = len(result.encounter.heroes), result.encounter.names
    villains = slice(heroes, heroes + len(result.encounter.villains))
    harmless = ~Arena(layout_of(result.encounter), result.seed).harms()
    pairs = np.argwhere((harmless & harmless.T)[:heroes, villains]) + np.array([0, heroes])
    if not len(pairs):
        return ""
    downs = result._counts.fighters["downs"].sum(axis=1)
    hero, villain = pairs[downs[pairs].sum(axis=1).argmin()]
    return f"{names[hero]} and {names[villain]} cannot hurt each other."


def _obstacles(encounter: Encounter, foe: int) -> Iterator[str]:
    target, names, side = encounter.fighters[foe], encounter.names, encounter._side_of(foe)
    gaps = None if encounter.distance is None else Gaps(layout_of(encounter))
    if gaps:  # On a field, height is a matter of feet.
        target = target._with(aloft=False)
    if target.regeneration:
        yield f"it has Regeneration {target.regeneration}"
    fighters = encounter.heroes + encounter.villains
    for place, (fighter, orders) in enumerate(zip(fighters, orders_of(encounter), strict=False)):
        tactics = encounter._tactics_of(place)
        attacks = [attack for attack in fighter.attacks if attack.name not in orders.never]
        if encounter._side_of(place) == side:
            if repertoire(fighter, tactics, 0, orders) & options.HEAL:
                yield f"{names[place]} has Healing {fighter.healing}"
        elif not attacks:
            yield f"{names[place]} has no attack" + " that its orders allow" * bool(fighter.attacks)
        else:
            stopped = [_stopped(fighter, attack, target, encounter.rules) for attack in attacks]
            if all(stopped) or (stopped[0] and tactics.attack == "first"):
                pairs = zip(attacks, stopped, strict=True)
                yield from (f"{attack.name}: {why}" for attack, why in pairs if why)
                if not all(stopped):
                    yield "these tactics use only the first attack"
            elif gaps and (why := gaps.obstacle(place, foe)):
                yield why


def _stopped(fighter: Character, attack: Attack, target: Character, rules: Rules) -> str:
    """Why an attack, as it stands on the sheet, cannot put the target out; empty if it can."""
    if why := targeting.unusable(fighter, attack) or targeting.out_of_reach(fighter, attack, target):
        return why
    why = "that effect puts nobody out"
    for part in filter(can_drop, parts_of(attack)):
        met = targeting.resisting(fighter, part, target)
        rank = reduced_rank(met.rank, 0, met.halved)
        if met.immune:
            why = met.immune
        elif rank_resisted(rules, rank, met.impervious, part.penetrating, 0) == STOPPED:
            why = f"Impervious {met.impervious} stops rank {rank}" + ", halved by Immunity" * met.halved
        else:
            return ""
    return why
