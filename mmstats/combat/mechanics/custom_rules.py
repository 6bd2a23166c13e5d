"""Applying custom rules: counting their uses, telling of them, and the turns that they give."""

from mmstats.combat.queries.custom_rules import changed, grade_by_rules, set_wounds, take_stock
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events
from mmstats.combat.state.events import tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.profiles import Attack, Effect
from mmstats.combat.state.whole_fight import Blow, Fight
from mmstats.rules.custom import MOST_RULES


def spend_uses(fight: Fight, fighter: Fighter, rules: int) -> None:
    """Of each of these limited rules, which are given as bits."""
    ledger = fighter.role.ledger
    for number in range(MOST_RULES):
        if rules >> number & 1:
            ledger.spent[number] += 1
            ledger.key += (fight.custom.uses[number] - ledger.spent[number] < custom.FEW_USES) << 2 * number


@inlined
def _ask(fight: Fight, fighter: Fighter) -> None:
    if fight.news:
        take_stock(fight)
    set_wounds(fight, fighter.bruises, fighter.staggered)
    fight.words.fired = 0


def _settle(fight: Fight, fighter: Fighter, number: int) -> None:
    words = fight.words
    if words.rehearsing:
        words.rehearsed |= words.fired
        return
    rules = fighter.profile.custom[number]
    for at in range(len(rules) * (fight.telling | words.fired & fight.custom.limited != 0)):
        which = rules[at].number
        if words.fired >> which & 1:
            spend_uses(fight, fighter, fight.custom.limited & 1 << which)
            spent, before = fighter.role.ledger.spent[which], words.before[which]
            tell_roll(fight, events.RULE, fighter, fighter, which, 0, before, spent, words.after[which])


def foreseen(fight: Fight, fighter: Fighter, number: int, value: int, effect: int) -> int:
    """What the fighter's rules would make of a number that concerns this effect."""
    _ask(fight, fighter)
    fight.words.effect = effect
    return changed(fight, fighter.profile, fighter.role.ledger, number, value)


@apart
def _applied(fight: Fight, fighter: Fighter, number: int, value: int, effect: int) -> int:
    value = foreseen(fight, fighter, number, value, effect)
    _settle(fight, fighter, number)
    return value


@inlined
def ruled(fight: Fight, fighter: Fighter, number: int, value: int, effect: int) -> int:
    """The same, where it really happens."""
    return _applied(fight, fighter, number, value, effect) if fighter.profile.ruled >> number & 1 else value


@inlined
def ruled_for_attack(fight: Fight, fighter: Fighter, number: int, value: int, attack: Attack) -> int:
    if not fighter.profile.ruled >> number & 1:
        return value
    return _applied(fight, fighter, number, value, fight.words.whole_attacks + attack.number)


@inlined
def note_hit(fight: Fight, degrees: int, natural: int) -> None:
    fight.words.known[custom.HIT_BY], fight.words.known[custom.NATURAL] = degrees, natural


@apart
def grade(
    fight: Fight, target: Fighter, effect: Effect, blow: Blow, face: int, natural: int, is_kept: bool
) -> None:
    """Fill in what a die does under the rules. Only the one that is kept costs uses."""
    _ask(fight, target)
    grade_by_rules(fight, target.profile, target.role.ledger, effect, blow, face, natural)
    if is_kept:
        _settle(fight, target, custom.DEGREES)
        _settle(fight, target, custom.BRUISES)


@inlined
def may_go(fight: Fight, actor: Fighter) -> bool:
    """Whether the rules leave it a turn. Its turns are counted as its place in the order comes round."""
    if actor.profile.ruled & custom.OF_TURNS and not (fight.turns_counted or actor.out):
        fight.turns_counted, fight.turns_left = 1, _applied(fight, actor, custom.TURNS, 1, 0)
    return fight.turns_left >= fight.turns_counted


@inlined
def pass_turn(fight: Fight, stays: bool) -> None:
    """If `turns_counted` is still set afterwards, the same fighter goes again."""
    again = stays and fight.turns_left > 1
    fight.turns_counted, fight.turns_left = again, again * (fight.turns_left - 1)
    fight.turns_taken = again * (fight.turns_taken + 1)
