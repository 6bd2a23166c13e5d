"""The best attack, with its trades, for one kind of fighter against another in a situation."""

from mmstats.combat.policy.estimates import attack_worth, harm_worth
from mmstats.combat.queries.matchups import matchup_of
from mmstats.combat.queries.modifiers import is_barred
from mmstats.combat.state.choices import Choice, Situation
from mmstats.combat.state.codes import CLOSE, DODGE, FIGHTING, FIRST, NOBODY, PARRY, RANGED, UNAIMED
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Pair, Profile
from mmstats.rules.attacks import largest_trade, multiattack_penalty
from mmstats.rules.checks import MINOR
from mmstats.rules.conditions import UNAWARE
from mmstats.rules.traits import LOWEST_ABILITY

NEARLY = 1e-9


@inlined
def within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _with_stance(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, worth: float, stance: int
) -> float:
    """A fight is a race, so what counts is the ratio of the harm that a side does to the harm it takes."""
    hits, mine, weight = fight.odds.hits, actor.outlook, target.outlook.weight
    aimed = mine.pressure[CLOSE] + mine.pressure[RANGED]
    share = min(aimed * max(seen.exposure, 0.25) * mine.weight / mine.foes_output, 1.0)
    change = hits[row(mine.aim - stance)] / hits[row(mine.aim)] - 1
    taken = 1 + share * change * (fight.weights.safety if stance > 0 else 1.0)
    return ((mine.allies_output + worth * weight) / taken - mine.allies_output) / weight


def _consider(
    fight: Fight,
    seen: Situation,
    actor: Profile,
    target: Profile,
    choice: Choice,
    slot: int,
    shift: int,
    stance: int,
    spread: int,
) -> None:
    attack, aim = actor.attacks[slot], -shift - stance - multiattack_penalty(spread)
    signed = attack_worth(fight, seen, actor, target, attack, aim, shift)
    worth = abs(signed) * spread
    if attack.area and seen.crowd > 1:
        worth += (min(attack.targets, seen.crowd) - 1) * attack.usual_worth / target.outlook.weight
    elif target.minion and spread == 1 and attack.parts and not attack.area:
        in_a_row = abs(signed)
        for _ in range(min(actor.takedown, seen.minions - 1)):
            in_a_row *= abs(signed)
            worth += in_a_row
    score = _with_stance(fight, seen, actor, target, worth, stance) if stance and worth > 0 else worth
    if score > choice.score + NEARLY:
        choice.slot, choice.shift, choice.stance, choice.spread = slot, shift, stance, spread
        choice.routine, choice.worth, choice.score = signed < 0, worth, score


def _consider_trades(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, choice: Choice, slot: int
) -> None:
    """Every trade of bonus for rank; then, with the best so far, every trade of bonus for defense."""
    attack = actor.attacks[slot]
    bonus, rank = attack.bonus, attack.rank * (attack.parts > 0)
    lowest = -largest_trade(rank, bonus, actor.accurate_attack)
    highest = largest_trade(bonus, rank, actor.power_attack)
    for shift in range(lowest, highest + 1):
        if shift:
            _consider(fight, seen, actor, target, choice, slot, shift, 0, 1)
    if choice.slot != slot or seen.exposure == NOBODY:
        return
    active, best = min(actor.traits[DODGE], actor.traits[PARRY]), choice.shift
    boldest = -largest_trade(active, bonus, actor.all_out_attack)
    for stance in range(boldest, largest_trade(bonus, active, actor.defensive_attack) + 1):
        # What an All-out Attack gains may go on Power Attack, and what a Defensive one costs may come off it.
        for offset in range(2):
            shift = within(best - stance * offset, lowest, highest)
            if stance and abs(shift + stance) <= bonus:
                _consider(fight, seen, actor, target, choice, slot, shift, stance, 1)


def slots_considered(actor: Profile, first: int) -> tuple[int, int]:
    """From the first attack that can be aimed, to the last that the tactics look at."""
    return max(first, 0), first + 1 if actor.attacking == FIRST else actor.listed_attacks


def first_attack(actor: Profile, target: Profile) -> int:
    for slot in range(actor.listed_attacks):
        if matchup_of(actor, actor.attacks[slot], target).possible:
            return slot
    return NOBODY


@seldom
def find_best(fight: Fight, seen: Situation, actor: Profile, target: Profile, choice: Choice) -> None:
    choice.slot, choice.worth, choice.score, choice.crush = NOBODY, 0.0, -1.0, 0
    first, end = slots_considered(actor, first_attack(actor, target))
    for slot in range(first, end):
        attack = actor.attacks[slot]
        if is_barred(attack, seen.blind, seen.unskilled) or not matchup_of(actor, attack, target).possible:
            continue
        for spread in range(1, 1 + (max(seen.minions, 1) if attack.multiattack and actor.attacking else 1)):
            _consider(fight, seen, actor, target, choice, slot, 0, 0, spread)
        if attack.arrives != UNAIMED:
            _consider_trades(fight, seen, actor, target, choice, slot)
    if seen.crushing:
        attack = actor.attacks[seen.crushing - 1]
        worth = harm_worth(fight, seen, target, attack, matchup_of(actor, attack, target), 0, 0, 0, 0)
        if worth > max(choice.score, 0.0):
            choice.slot, choice.crush, choice.worth, choice.score = seen.crushing - 1, 1, worth, worth
            choice.shift = choice.stance = choice.routine = 0
            choice.spread = 1


@seldom
def _appraise(fight: Fight, actor: Profile, target: Profile, pair: Pair) -> None:
    """As both are before a fight, and one against one. So it is the same whenever it is worked out."""
    fresh, choice = fight.fresh, fight.appraisal
    fresh.crowd, fresh.minions, fresh.exposure = 1, 1, NOBODY
    fresh.blind, fresh.unskilled = (
        actor.innate_conditions & UNAWARE != 0,
        actor.traits[FIGHTING] < LOWEST_ABILITY,
    )
    fresh.turn_worth = 1 / fight.weights.usual_rounds
    find_best(fight, fresh, actor, target, choice)
    pair.appraised, pair.first_attack = 1, first_attack(actor, target)
    pair.worth, pair.best_attack = choice.worth, choice.slot
    for slot in range(actor.listed_attacks):
        attack = actor.attacks[slot]
        matchup = matchup_of(actor, attack, target)
        matchup.worth = abs(attack_worth(fight, fresh, actor, target, attack, 0, 0))
        matchup.boosted_worth = abs(attack_worth(fight, fresh, actor, target, attack, 0, MINOR))


@inlined
def pair_of(fight: Fight, actor: Profile, target: Profile) -> Pair:
    pair = actor.pairs[target.kind]
    if not pair.appraised:
        _appraise(fight, actor, target, pair)
    return pair


def worth_of(fight: Fight, actor: Profile, slot: int, target: Profile) -> float:
    """That of one attack, with no trade."""
    pair_of(fight, actor, target)
    return actor.attacks[slot].matchups[target.kind].worth
