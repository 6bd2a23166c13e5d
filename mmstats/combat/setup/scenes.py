"""A scene as the kernel's records."""

from collections.abc import Sequence
from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Orders, Roll
from mmstats.characters.scenes import RESULTS, arrival_formula, scene_formulas, workers_of
from mmstats.combat.setup.casts import Member
from mmstats.combat.setup.formulas import Formulas, turning_rounds
from mmstats.combat.setup.images import Image
from mmstats.combat.setup.skills import skill_fields
from mmstats.combat.setup.stakes import Stakes
from mmstats.combat.state import scenes
from mmstats.combat.state.codes import BYSTANDERS, HEROES, NOBODY, ROUND_LIMIT
from mmstats.combat.state.powers import COMPANION
from mmstats.combat.state.profiles import Skill
from mmstats.combat.state.records import Short, fill
from mmstats.combat.state.whole_fight import Fight
from mmstats.formulas import COUNTS, program_of, words_of

_PERSONAL = {
    "name": "",
    "bruises": 0,
    "staggered": False,
    "fatigue": 0,
    "arrives": None,
    "flees": None,
    "at": None,
}
_WATCHED = {"staggered": scenes.STAGGERS, "bruises": scenes.WOUNDS}


def without_role(character: Character) -> Character:
    """What is left of it for its kind."""
    return character._with(**_PERSONAL)


def with_wards(encounter: Encounter, stakes: Stakes, place: int, orders: Orders) -> Orders:
    """Heroes guard the bystanders that they must not lose. Whoever can Interpose guards such allies too."""
    side = encounter._side_of(place)
    if encounter._tactics_of(place).scene == "ignore" or side == BYSTANDERS:
        return orders
    guarded = {BYSTANDERS} if side == HEROES else set()
    guarded |= {side} if encounter.fighters[place].advantage("Interpose") else set()
    marks = (at for at, wanted in enumerate(stakes.wanted) if wanted == scenes.MARK and at != place)
    wards = [at for at in marks if encounter._side_of(at) in guarded]
    return orders._replace(guard=tuple(dict.fromkeys([*orders.guard, *wards])))


def favourites(encounter: Encounter, stakes: Stakes | None) -> list[int]:
    """Whom the game master rerolls for: those whose fall tells most, or else the highest in PL."""
    ranks = {
        place: (stakes.wanted[place] if stakes else 0, each.pl)
        for place, each in enumerate(encounter.villains, len(encounter.heroes))
        if not each.minion
    }
    best = max(ranks.values(), default=None)
    return [place for place, rank in ranks.items() if rank == best]


def fill_roles(
    fight: Fight, image: Image, encounter: Encounter, cast: Sequence[Member], stakes: Stakes | None
) -> None:
    for fighter, role, member in zip(fight.fighters, image.table(scenes.Role, fight.size), cast, strict=True):
        character = member.character
        fill(role, bruises=character.bruises, staggered=character.staggered, fatigue=character.fatigue)
        fill(role, master=member.master, horde=member.horde)
        fill(fighter, role=role, task=NOBODY, alert=fight.notices, bystands=member.side == BYSTANDERS)
        if member.summoned:
            master = fight.fighters[member.master].role
            fill(master, first_summon=master.first_summon or fighter.place, end_summon=fighter.place + 1)
            is_there = member.summoned == COMPANION and cast[member.master].character.arrives is None
            fighter.away = scenes.PRESENT if is_there else scenes.CALLABLE
    for place in favourites(encounter, stakes):
        fight.fighters[place].role.favoured = 1
    fight.teams[HEROES].foes.rerolls = encounter.gm_rerolls
    fight.settled_until = ROUND_LIMIT


def fill_scene(fight: Fight, formulas: Formulas, encounter: Encounter, stakes: Stakes) -> None:
    scene, image, roll = fight.scene, formulas.image, formulas.roll
    fill(fight, has_scene=1, settled_until=0)
    fight.teams[BYSTANDERS].awaited = 1  # So that the last one's fall ends nothing.
    scene.endings = image.table(scenes.Ending, len(encounter.endings))
    for record, ending in zip(scene.endings, encounter.endings, strict=True):
        fill(record, when=formulas.record(ending.when), result=RESULTS.index(ending.result))
    _fill_tasks(fight, image, encounter, roll, stakes)
    for fighter, character, stake, wanted in zip(fight.fighters, roll.fighters, *stakes[:2], strict=False):
        fill(fighter.role, stake=stake, wanted=wanted, chased=stakes.chased[fighter.place])
        fighter.wanted = wanted
        if character.arrives is not None:
            fighter.role.arrives, fighter.away = (
                formulas.record(arrival_formula(character.arrives)),
                scenes.ARRIVING,
            )
            fight.teams[fighter.profile.side].awaited += 1
        if character.flees is not None:
            fighter.role.flees = formulas.record(character.flees)
            watch(fight, roll, character.flees, [fighter.place])

    def having(field: str) -> Any:
        return image.listing(
            Short, [at for at, each in enumerate(roll.fighters) if getattr(each, field) is not None]
        )

    texts = {each.formula for each in scene_formulas(encounter, roll)}
    turning = {ROUND_LIMIT + 1}.union(*map(turning_rounds, texts))
    for text in texts:
        watch(fight, roll, text, [])
    fill(
        scene,
        arriving=having("arrives"),
        fleeing=having("flees"),
        timed=any("round" in words_of(each.when) for each in encounter.endings),
        followed=any(each.profile.scene for each in fight.fighters),
        at_risk=any(stakes.wanted[at] > 0 for at in roll.bystanders),
        next_change=[min(each for each in turning if each > round) for round in range(ROUND_LIMIT + 1)],
    )


def _fill_tasks(fight: Fight, image: Image, encounter: Encounter, roll: Roll, stakes: Stakes) -> None:
    scene, working = fight.scene, set[int]()
    scene.tasks = image.table(scenes.Task, len(encounter.tasks))
    for record, task, purpose in zip(scene.tasks, encounter.tasks, stakes.purposes, strict=True):
        skills = {place: skill_fields(roll.fighters[place], task.skill) for place in workers_of(task, roll)}
        fill(record, dc=task.dc, successes=task.successes, falls_to_best=task.by is None, purpose=purpose)
        # Equals go by name, so that their place in the list cannot matter.
        ranked = sorted(sorted(skills, key=roll.names.__getitem__), key=skills.__getitem__, reverse=True)
        record.workers = image.listing(Short, ranked)
        record.skills = image.table(Skill, fight.size)
        for place, fields in skills.items():
            skill = record.skills[place]
            skill.bonus, skill.usable, skill.mastery, skill.second_chance = fields
            fight.fighters[place].watched |= scenes.FALLS
        working.update(skills)
    scene.working = image.listing(Short, sorted(working))


def watch(fight: Fight, roll: Roll, text: str, owners: list[int]) -> None:
    """Make news of whatever this formula counts."""
    for step in program_of(text):
        named = [] if step.word not in COUNTS else owners if step.name is None else roll.group(step.name)
        for place in named if step.name is None or not owners else ():
            fighter = fight.fighters[place]
            fighter.watched |= _WATCHED.get(step.word, scenes.FALLS)
            fighter.alert |= _WATCHED.get(step.word, 0)
