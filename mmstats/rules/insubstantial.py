"""What reaches an insubstantial target, and what an incorporeal attacker can do to a solid one."""

from mmstats.rules.resistance import halved_rank

FLUID, GASEOUS, ENERGY_FORM, INCORPOREAL = range(1, 5)
TOUCHES, PASSES_THROUGH, HAS_NO_BODY = range(3)


def passes_through(
    attacker: int, target: int, reaches_the_mind: int, physical_damage: int, area: int
) -> bool:
    """The first two are ranks of Insubstantial. Those of the same rank are solid to each other."""
    if attacker == target:
        return False
    if target == INCORPOREAL:
        return not reaches_the_mind
    return bool(physical_damage and (target == ENERGY_FORM or (target == GASEOUS and not area)))


def contact(
    attacker: int, target: int, passes: bool, rank: int, affects_insubstantial: int, affects_corporeal: int
) -> tuple[int, int]:
    """Whether an effect TOUCHES its target or why not, and the rank at which it works."""
    if passes and not affects_insubstantial:
        return PASSES_THROUGH, rank
    if passes and affects_insubstantial == 1:
        rank = int(halved_rank(rank))
    if attacker == INCORPOREAL and target != INCORPOREAL:
        return (TOUCHES if affects_corporeal else HAS_NO_BODY), min(rank, affects_corporeal)
    return TOUCHES, rank


def can_be_held(attacker: int, target: int, affects_corporeal: int) -> bool:
    return not target and (attacker != INCORPOREAL or affects_corporeal > 0)
