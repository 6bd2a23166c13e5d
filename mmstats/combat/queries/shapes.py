"""Who is in an area on a field."""

from mmstats.combat.state.codes import VILLAINS
from mmstats.combat.state.field import CONE, CYLINDER, HAIR, LINE, PERCEPTION, Placement, Span, Spot
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.scenes import SPARED
from mmstats.rules.conditions import COMPELLED, CONTROLLED
from mmstats.rules.field import LINE_WIDTH


@inlined
def is_inside(span: Span, placement: Placement, spot: Spot) -> bool:
    origin, direction, size = placement.origin, placement.direction, span.size + HAIR
    x, y, z = spot.x - origin.x, spot.y - origin.y, spot.z - origin.z
    if span.shape == CYLINDER:  # It hangs from its origin, or else stands on the ground.
        base = max(origin.z - span.size, 0.0)
        return x * x + y * y <= size * size and base - HAIR <= spot.z <= base + size
    if span.shape != CONE and span.shape != LINE:
        return x * x + y * y + z * z <= size * size
    along = x * direction.x + y * direction.y + z * direction.z
    half = (along if span.shape == CONE else LINE_WIDTH) / 2 + HAIR
    return HAIR < along <= size and x * x + y * y + z * z - along * along <= half * half


@inlined
def is_meant(actor: Fighter, other: Fighter) -> bool:
    """Whether the actor wants this fighter caught."""
    if actor.conditions & (COMPELLED | CONTROLLED):
        return other.team == actor.team and other != actor
    if other.bystands:
        named = actor.profile.has_orders and actor.profile.urgency[other.place]
        return bool(named or (actor.profile.side == VILLAINS and actor.profile.scene and other.wanted > 0))
    return other.team != actor.team and not (other.wanted == SPARED and actor.profile.scene)


@inlined
def is_exposed(actor: Fighter, attack: Attack, other: Fighter) -> bool:
    """Whether being inside would catch it. A close area spares its user, as does one that is perceived."""
    if other.out or (other == actor and (attack.close or attack.span.shape == PERCEPTION)):
        return False
    return not attack.span.selective or is_meant(actor, other)
