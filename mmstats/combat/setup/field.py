"""A field as the kernel's records."""

from collections.abc import Sequence

from mmstats.characters import targeting
from mmstats.characters.attack_traits import parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.field import field_of
from mmstats.characters.lineups import MAX_FIGHTERS
from mmstats.combat.state import field
from mmstats.combat.state.codes import BYSTANDERS, CLOSE, NOBODY
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.records import fill
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import HINDERED, IMMOBILE, condition_bits
from mmstats.rules.field import LEAP, LOWEST_FALL, REACH, SHAPEABLE_TARGETS, SHAPES, feet_of, range_bands

THROW = "a thrown object"
IMPACT = Attack(name="the impact", rank=0, range="perception", power=False)
"""Of a fall, or the recoil of a slam. The kernel adds its rank."""
_ANY_DISTANCE = 10**8
_HIGHEST_PERCH, _CLEARANCE = 130, 5


def on_field(character: Character) -> Character:
    """It is aloft only by where it is, and its areas have a limit only if they were given one."""

    def uncapped(attack: Attack) -> Attack:
        most = SHAPEABLE_TARGETS << attack.area_size if attack.shape == "shapeable" else MAX_FIGHTERS
        return attack._with(targets=min(attack._given.get("targets", most), most, MAX_FIGHTERS))

    attacks = tuple(uncapped(each) if each.area else each for each in character.attacks)
    return character._with(
        aloft=False, at=None, flight=max(character.flight, character.aloft), attacks=attacks
    )


def throw_of(character: Character) -> list[Attack]:
    """What it can do with whatever is at hand. Without abilities, it has half its PL and its close Damage."""
    if not targeting.has_strength(character) or character.dexterity == "absent":
        return []
    if character.is_built:
        bonus = character.rank_of("dexterity") + character.advantage("Ranged Attack")
        bonus += max(
            character.skill_ranks(f"Ranged Combat: {name}") for name in ("Throwing", "Thrown", "Throw")
        )
        rank = character.rank_of("strength")
    else:
        blows = (each.rank for each in character.attacks if each.range == "close" and each.effect == "damage")
        bonus, rank = character.pl // 2, max(blows, default=0)
    rank += character.advantage("Throwing Mastery")
    return [Attack(name=THROW, bonus=bonus, rank=rank, range="ranged", power=False)]


def _fill_span(span: field.Span, character: Character, attack: Attack) -> None:
    size = feet_of(SHAPES[attack.shape] + attack.area_size) if attack.shape else 0
    if attack.range == "close":
        bands = [0 if attack.area else REACH + character.reach + attack.reach] * 3
    elif attack.range == "ranged":
        bands = [*range_bands(max(attack.rank, 1), attack.extended_range)]
    else:
        bands = [_ANY_DISTANCE] * 3
    span.short, span.medium, span.long = map(float, bands)
    fill(
        span,
        near=float(bands[0] if attack.rolled else bands[2] + size / 2),
        farthest=float(bands[2] + size),
        size=float(size),
        shape=list(SHAPES).index(attack.shape or "burst"),
        selective=attack.selective or attack.shape == "shapeable",
    )


def fill_gait(profile: Profile, character: Character, attacks: Sequence[Attack], tactical: bool) -> None:
    for record, attack in zip(profile.attacks, attacks, strict=True):
        _fill_span(record.span, character, attack)
    listed, teleport = (
        attacks[: profile.listed_attacks],
        feet_of(character.teleport) * bool(character.teleport),
    )

    def paces(rank: int, has_it: object, others: Sequence[float]) -> list[float]:
        return [float(max(feet_of(rank - hindered) * bool(has_it), others[hindered])) for hindered in (0, 1)]

    jump = paces(character.leaping + LEAP, character.leaping, [teleport] * 2)
    air = paces(character.flight, character.flight, [teleport] * 2)
    imposed = [
        name for each in listed for part in parts_of(each) for name in part.conditions if name != "none"
    ]
    slows = condition_bits(word for name in imposed for word in name.split(" and ")) & (HINDERED | IMMOBILE)
    fill(
        profile.gait,
        jump=jump,
        air=air,
        ground=paces(character.speed, True, [*map(max, jump, air)]),
        speed=max(character.speed, character.flight) if character.flight else character.speed,
        reach=float(REACH + character.reach),
        farthest=max((each.span.farthest for each in list(profile.attacks)[: len(listed)]), default=0.0),
        tactical=tactical,
        move_by=bool(character.advantage("Move-by Action")),
        steps_on=character.advantage("Takedown") > 1,
        shoots=any(each.range != "close" for each in listed),
        snares=bool(slows) or any(each.effect == "move object" for each in listed),
        throw_slot=next(
            (slot for slot, each in enumerate(attacks) if slot >= len(listed) and each.name == THROW), NOBODY
        ),
    )


def _perch(foes: Sequence[Profile], ceiling: float) -> float:
    """Above all those on the ground whom it is worth climbing over."""
    heights = [
        attack.span.farthest + foe.gait.jump[0] * (attack.arrives == CLOSE)
        for foe in foes
        for attack in list(foe.attacks)[: foe.listed_attacks]
        if attack.close and not foe.flies
    ]
    highest = min(ceiling, _HIGHEST_PERCH)
    return min(max((each + 2 * _CLEARANCE for each in heights if each + 1 < highest), default=0.0), highest)


def fill_field(fight: Fight, encounter: Encounter, profiles: Sequence[Profile]) -> None:
    ground = field_of(encounter)
    fill(fight, has_field=1, room=float(ground.room), ceiling=float(ground.ceiling))
    fight.fall_heights = [float(feet_of(LOWEST_FALL + step)) for step in range(len(fight.fall_heights))]
    for fighter, stand in zip(fight.fighters, fight.stands, strict=True):
        fighter.stand, (x, y, z) = stand, ground.starts[fighter.role.master]
        stand.at.x, stand.at.y, stand.at.z = float(x), float(y), float(z * fighter.profile.flies)
    perches = [
        _perch([each for each in profiles if each.side == 1 - side], ground.ceiling) for side in range(2)
    ]
    for profile in profiles:
        profile.gait.perch = perches[profile.side % BYSTANDERS] * profile.flies
    for record, task in zip(fight.scene.tasks, encounter.tasks, strict=True):
        if task.at:
            record.is_placed, record.at.x, record.at.y = 1, *map(float, task.at)
