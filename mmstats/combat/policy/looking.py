"""Which foes a fighter looks at before it attacks."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.outlook import SLOWEST
from mmstats.combat.policy.prices import size_up
from mmstats.combat.policy.staying import damage_kept, kept_when_fresh
from mmstats.combat.policy.targets import can_affect
from mmstats.combat.policy.views import observe, observe_priced, sees_all_alike
from mmstats.combat.queries.ground import may_get_at
from mmstats.combat.queries.modifiers import aim_modifier
from mmstats.combat.queries.powers import gloom_for
from mmstats.combat.state import statuses
from mmstats.combat.state.choices import Action, View
from mmstats.combat.state.codes import FOCUS
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.whole_fight import VIEWS, Fight


@inlined
def look(fight: Fight, actor: Fighter, foe: Fighter, adaptive: bool, view: View) -> None:
    """Fill in a view, with what dropping the foe is worth."""
    observe(fight, actor, foe, adaptive, view)
    profile, outlook, view.many = actor.profile, foe.outlook, 1
    if not profile.has_choices:
        return
    if adaptive:
        if not profile.calculates:
            size_up(fight, actor, foe)
        kept, view.drops = damage_kept(fight, profile.weights, foe), foe.worth.prize
    else:  # Its estimates are for a fresh foe, and so must the price be.
        kept = kept_when_fresh(fight, profile.weights, foe)
        view.drops = min(1 / (outlook.damage * kept + outlook.drops + NEARLY), 1 / SLOWEST)
        view.drops *= foe.worth.prize / foe.worth.lasts if profile.calculates else 1.0
    view.damage = view.drops * kept


def look_at(fight: Fight, actor: Fighter, foe: Fighter, adaptive: bool) -> None:
    """Start the views afresh, with one target."""
    fight.view_count = fight.target_count = 1
    look(fight, actor, foe, adaptive, fight.views[0])


def view_of(fight: Fight, actor: Fighter, action: Action) -> View:
    """An attack that was remembered has none until it is needed."""
    if not fight.view_count:
        look_at(fight, actor, action.target, False)
    return fight.views[action.seen_in]


@inlined
def looks_around(fight: Fight, actor: Fighter) -> bool:
    return actor.profile.calculates | fight.has_field != 0


@inlined
def _may_target(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    if fight.has_field and not may_get_at(fight, actor, foe):
        return False
    return orders.allows(fight, actor, foe) and can_affect(fight, actor, foe)


@inlined
def _is_like(fight: Fight, view: View, earlier: View) -> bool:
    """Whether it is of one more minion, who is worth no more than the earlier and is no easier."""
    if view.keys[0] != earlier.keys[0] or view.foe.kind != earlier.foe.kind or not view.foe.profile.minion:
        return False
    marked = (view.foe.status_kinds | earlier.foe.status_kinds) & ~statuses.STANCE
    return not marked | fight.has_field | fight.has_rules | fight.has_scene | fight.has_powers


@apart
def look_at_more(fight: Fight, actor: Fighter, adaptive: bool, as_targets: bool) -> None:
    """Fill the views with foes that are not yet in one: as the actor ranks them, or as they will act."""
    foes = fight.views[0].foe.team if fight.view_count else fight.quarry
    at, calculates = actor.turn_at, actor.profile.calculates
    chosen, first = fight.view_count, fight.views[0].foe if fight.view_count else actor
    count = seen = chosen
    for step in range(foes.standing if calculates else fight.size):
        at = at + 1 if at + 1 < fight.size else 0
        foe = foes.orders[FOCUS][step] if calculates else fight.order[at]
        if seen == VIEWS:
            break
        if foe.team != foes or foe.out or foe == first:
            continue
        if not as_targets or _may_target(fight, actor, foe):
            look(fight, actor, foe, adaptive, fight.views[count])
            if calculates and count > chosen and _is_like(fight, fight.views[count], fight.views[count - 1]):
                fight.views[count - 1].many += 1
            else:
                count += 1
            seen += 1
    fight.view_count, fight.target_count = count, count if as_targets else chosen


@apart
def _look_at_priced(fight: Fight, actor: Fighter) -> None:
    """The same for one who adapts and has assessed its foes, where nothing sets any of them apart."""
    foes, count, seen = fight.quarry, 0, 0
    aim = aim_modifier(fight, actor, actor) - gloom_for(fight, actor)
    for step in range(foes.standing):
        foe, view = foes.orders[FOCUS][step], fight.views[count]
        if not _may_target(fight, actor, foe):
            continue
        observe_priced(fight, actor, foe, aim, view)
        view.many, view.drops, view.damage = 1, foe.worth.prize, foe.worth.prize * foe.worth.kept
        if foe.profile.minion and count and _is_like(fight, view, fight.views[count - 1]):
            fight.views[count - 1].many += 1
        else:
            count += 1
        seen += 1
        if seen == VIEWS:
            break
    fight.view_count = fight.target_count = count


@inlined
def look_at_targets(fight: Fight, actor: Fighter, adaptive: bool) -> None:
    """Start the views afresh, with all whom it might attack."""
    if adaptive and actor.profile.calculates and sees_all_alike(fight, actor):
        _look_at_priced(fight, actor)
    else:
        fight.view_count = 0
        look_at_more(fight, actor, adaptive, True)
