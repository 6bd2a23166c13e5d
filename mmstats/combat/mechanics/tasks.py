"""Working at a task."""

from mmstats.combat import policy
from mmstats.combat.mechanics.hero_points import reroll
from mmstats.combat.mechanics.skills import graded_skill_check
from mmstats.combat.queries.formulas import is_done
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.state import events
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import graded_check


def work(fight: Fight, worker: Fighter) -> None:
    index = worker.task
    task = fight.scene.tasks[index]
    skill = task.skills[worker.place]
    degrees = graded_skill_check(fight, events.TASK_CHECK, worker, worker, index, skill, 0, task.dc)
    if degrees < 0 and policy.rerolls_task(fight, worker):
        (face, natural), bonus = reroll(fight, worker), skill.bonus + check_modifier(fight, worker)
        degrees = graded_check(fight.rules, face, natural, bonus - task.dc, False)
        tell_roll(fight, events.TASK_CHECK, worker, worker, index, face, bonus, task.dc, degrees)
    if degrees < 0:
        return
    fight.successes[index] += degrees
    tell(fight, events.TASK_PROGRESS, worker, worker, index, fight.successes[index])
    if is_done(fight, index):
        fight.tally.tasks_done[index][fight.round] += 1
        worker.task, fight.news = NOBODY, 1
