"""Playing to the scene: whom it makes worth attacking, its clock, and what a task is worth."""

from mmstats.combat.policy.hero_points import spare_rerolls
from mmstats.combat.policy.noticing import note_wanted
from mmstats.combat.policy.outlook import survey
from mmstats.combat.policy.staying import lasts
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.queries.scenes import ending_in
from mmstats.combat.state import options, scenes
from mmstats.combat.state.codes import BYSTANDERS, HEROES, NOBODY, ROUND_LIMIT, VILLAINS, WEIGHS
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import row
from mmstats.combat.state.whole_fight import Fight

LAST_ROUNDS = 3
"""One who does not calculate thinks of the clock only when so few rounds are left."""
_FORESIGHT = 12
"""How many changes that time could bring are looked at."""
_SETBACKS = 1.3
"""A fight takes this much longer than it would if nobody on the winning team were hurt."""
_MOST_CAUTION, _QUICKER = 4.0, 0.6
SURELY = 1e6
"""A score that no other action has."""


def _note_deadline(fight: Fight) -> None:
    scene, round, ending = fight.scene, fight.round, NOBODY
    for _ in range(_FORESIGHT):
        round = scene.next_change[round]
        if round > ROUND_LIMIT:
            break
        ending = ending_in(fight, round)
        if ending != NOBODY:
            break
    fight.deadline = round * (ending != NOBODY)
    for side in range(2):  # The codes of a win and a loss are those of the sides that they favour.
        team = fight.teams[side]
        favoured = ending != NOBODY and scene.endings[ending].result == side
        # Lasting is enough only if the foes have no other way to their end.
        stalls = favoured and not (team.foes.at_work or (side == HEROES and fight.hunting))
        team.clock = 1 * stalls - (ending != NOBODY and not favoured)


def _note_stalling(fight: Fight, side: int) -> None:
    team = fight.teams[side]
    stalling = 1 * (team.clock > 0 and rounds_left(fight) <= LAST_ROUNDS)
    for place in range(fight.size * (stalling != team.stalling)):
        fighter = fight.fighters[place]
        if fighter.profile.side == side and fighter.profile.repertoire & options.STALL:
            fighter.stalls = stalling
    team.stalling = stalling


def _note_hostages(fight: Fight) -> None:
    """Villains go for bystanders if that is clearly quicker, since the heroes strike freely meanwhile."""
    crowd, heroes, villains = fight.teams[BYSTANDERS], fight.teams[HEROES], fight.teams[VILLAINS]
    if not (villains.standing and crowd.standing):
        return
    anyone = villains.roster[0]
    pays = not heroes.standing or (
        rounds_to_beat(fight, anyone, crowd) < _QUICKER * rounds_to_beat(fight, anyone, heroes)
    )
    fight.hunting = pays  # Once begun, it only gets quicker.
    for at in range(crowd.standing):
        bystander = crowd.roster[at]
        wanted = bystander.role.wanted * (pays or bystander.role.wanted < 0)
        if bystander.task == NOBODY and wanted != bystander.wanted:
            bystander.wanted = wanted
            note_wanted(fight, bystander)


def note_scene(fight: Fight) -> None:
    """After the news has been taken in."""
    scene = fight.scene
    if scene.at_risk and not fight.hunting:
        _note_hostages(fight)
    for side in range(2):
        fight.teams[side].at_work = 0
    for at in range(len(scene.working)):
        worker = fight.fighters[scene.working[at]]
        wanted = worker.role.wanted
        if worker.task != NOBODY and wanted != scenes.SPARED:
            decisive = scene.tasks[worker.task].purpose != scenes.AS_TOLD
            wanted = scenes.AT_DECISIVE_TASK if decisive else scenes.AT_TASK
            fight.teams[worker.profile.side & 1].at_work |= decisive  # Bystanders work for the heroes.
        if wanted != worker.wanted:
            worker.wanted = wanted
            note_wanted(fight, worker)
    if scene.timed:
        _note_deadline(fight)
        for side in range(2):
            _note_stalling(fight, side)


@inlined
def rounds_left(fight: Fight) -> int:
    """With the present one, if there is a deadline."""
    return fight.deadline - fight.round


def content_until(fight: Fight) -> int:
    """The last round before the clock gives a team something new to think about."""
    soon = fight.deadline - LAST_ROUNDS - 1
    return (
        soon if soon >= fight.round and max(fight.teams[0].clock, fight.teams[1].clock) > 0 else ROUND_LIMIT
    )


@inlined
def minds_clock(actor: Fighter) -> bool:
    """Whether time alone would win for its team, and it plays for that."""
    return bool(actor.stalls or (actor.team.clock > 0 and actor.profile.scene == WEIGHS))


def rounds_to_beat(fight: Fight, actor: Fighter, team: Team) -> float:
    """By dropping all of it, or those whose fall is its defeat."""
    survey(fight)
    whole, marks, stake = 0.0, 0.0, 0.0
    for at in range(team.standing):
        fighter = team.roster[at]
        rounds = lasts(fight, actor, fighter)
        whole, marks = whole + rounds, marks + rounds * (fighter.role.stake > 0)
        stake += fighter.role.stake
    left = 1.0
    for at in range(team.standing, team.size):
        left -= team.roster[at].role.stake
    return _SETBACKS * (min(whole, marks * min(max(left, 0.1) / stake, 1.0)) if stake else whole)


def _within(rounds: float, needed: float) -> float:
    """Roughly the chance that what takes so long on average is over in so many rounds."""
    return rounds * rounds * rounds / (rounds * rounds * rounds + needed * needed * needed + 1e-9)


def harm_that_tells(fight: Fight, actor: Fighter) -> float:
    """For one who plays for time: the share of its attack's worth that comes before the end."""
    left, needed = 1.0 * rounds_left(fight), rounds_to_beat(fight, actor, actor.team.foes)
    crowd = 1 - 1 / max(actor.team.foes.standing, 1)  # Of several foes, some fall long before the last.
    return max(_within(left, needed), crowd * min((left - 0.5) / (needed + 1e-9), 1.0))


def _caution(fight: Fight, actor: Fighter) -> float:
    if actor.team.clock > 0:
        return min(1 / (harm_that_tells(fight, actor) + 1e-9), _MOST_CAUTION) if minds_clock(actor) else 1.0
    if actor.team.at_work:
        return 1.0
    left = 1.0 * rounds_left(fight)
    late = 1 - _within(left, rounds_to_beat(fight, actor, actor.team.foes))
    return 1 - late * (1 - _within(left, rounds_to_beat(fight, actor, actor.team) / 2))


@inlined
def caution(fight: Fight, actor: Fighter) -> float:
    """How much safety counts beside harm done: more while time is on its side, and less in a hurry."""
    return _caution(fight, actor) if actor.team.clock and actor.profile.scene else 1.0


def _degrees_expected(fight: Fight, worker: Fighter) -> float:
    task = fight.scene.tasks[worker.task]
    skill = task.skills[worker.place]
    return fight.odds.degrees[skill.mastery][row(skill.bonus + check_modifier(fight, worker) - task.dc)]


def _checks_needed(fight: Fight, worker: Fighter) -> float:
    left = fight.scene.tasks[worker.task].successes - fight.successes[worker.task]
    return max(left / (_degrees_expected(fight, worker) + 1e-9), 1.0)


def can_succeed(fight: Fight, worker: Fighter) -> bool:
    return _degrees_expected(fight, worker) > 0


def working(fight: Fight, worker: Fighter) -> float:
    """The score of a check at its task, for one who weighs that against attacking."""
    task, team = fight.scene.tasks[worker.task], worker.team
    racing = task.purpose == scenes.AVERTS and team.clock < 0
    if not (racing or task.purpose == scenes.WINS):
        return SURELY
    checks, fighting = _checks_needed(fight, worker), rounds_to_beat(fight, worker, team.foes)
    hands = 1 if task.falls_to_best else len(task.workers)
    worth = fighting + 3.0 * team.foes.awaited  # Those still to come must be fought too.
    if team.clock < 0:
        left = 1.0 * rounds_left(fight)
        saved = (1 - _within(left, worth)) * _within(left, checks / hands)
        worth *= worker.profile.weights.clock * saved + (task.purpose == scenes.WINS)
    return worker.profile.weights.task * worth / checks


def rerolls_task(fight: Fight, worker: Fighter) -> bool:
    """When the clock is about to run out, and the task could stop it."""
    if not (
        spare_rerolls(fight, worker)
        and worker.profile.scene
        and worker.team.clock < 0
        and worker.wanted == scenes.AT_DECISIVE_TASK
    ):
        return False
    return can_succeed(fight, worker) and rounds_left(fight) <= _checks_needed(fight, worker) + 1
