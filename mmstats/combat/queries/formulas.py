"""What a formula comes to in the present state."""

from mmstats.combat.state import formulas
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.formulas import Formula, Step
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.scenes import GONE, PRESENT
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.arithmetic import operate


@inlined
def is_done(fight: Fight, task: int) -> bool:
    return fight.successes[task] >= fight.scene.tasks[task].successes


@inlined
def _count(code: int, fighter: Fighter) -> int:
    if code == formulas.OUT:
        return fighter.out * (fighter.away == PRESENT)
    if code == formulas.STANDING:
        return 1 - fighter.out
    if code == formulas.STAGGERED:
        return fighter.staggered
    return fighter.bruises if code == formulas.BRUISES else 1 * (fighter.away == GONE)


@inlined
def word_of(fight: Fight, step: Step, owner: Fighter, round: int) -> int:
    if step.code == formulas.NUMBER:
        return step.number
    if step.code == formulas.KNOWN:
        return fight.words.known[step.number]
    if step.code == formulas.COUNTED:
        return fight.words.counted[fight.words.first_counted + step.number]
    if step.code == formulas.HAS:
        return step.places[fight.words.effect]
    if step.code == formulas.ROUND_NOW:
        return round
    if step.code == formulas.DONE:
        return 1 * is_done(fight, step.number)
    total = 0 if len(step.places) else _count(step.code, owner)
    for at in range(len(step.places)):
        total += _count(step.code, fight.fighters[step.places[at]])
    return total


def value_of(fight: Fight, formula: Formula, owner: Fighter, round: int) -> int:
    """For the fighter whose formula it is, in this round or in one to come."""
    stack, depth, top = fight.stack, 0, 0
    for at in range(len(formula.steps)):
        step = formula.steps[at]
        if step.code < formulas.CHOOSE:
            depth -= 1 - step.with_number
            left, right = (top, step.number) if step.with_number else (stack[depth], top)
            top = int(operate(step.code, left, right))
        elif step.code == formulas.CHOOSE:
            depth -= 2
            top = stack[depth + 1] if stack[depth] else top
        else:
            stack[depth] = top
            depth, top = depth + 1, word_of(fight, step, owner, round)
    return top
