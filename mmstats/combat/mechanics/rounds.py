"""One fight from initiative to the tally."""

from mmstats.combat import policy
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.custom_rules import pass_turn
from mmstats.combat.mechanics.quick_turns import play_quickly, play_specially, ready
from mmstats.combat.mechanics.scenes import open_round, review, tell_arrivals
from mmstats.combat.mechanics.teams import is_in_reserve
from mmstats.combat.mechanics.turn_order import roll_initiative
from mmstats.combat.mechanics.turns import has_turn, next_up, take_turn
from mmstats.combat.queries.wounds import is_afflicted
from mmstats.combat.state import events
from mmstats.combat.state.codes import HEROES, LOSS, ROUND, ROUND_LIMIT, STALEMATE, USUAL, VILLAINS, WIN
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.whole_fight import Fight

_QUIET_ROUNDS = 2
"""One futile round could be owed to something that wears off, such as Inspire."""


@seldom
def _set_surprise(fight: Fight, surprised: int) -> None:
    for place in range(fight.size):
        fighter = fight.fighters[place]
        if fighter.profile.starts_surprised:
            fighter.surprised = surprised
            update(fight, fighter)
    fight.surprise = surprised


@inlined
def _turn_after(fight: Fight, actor: Fighter) -> int:
    """The next in this round that somebody takes, or else the end of the order."""
    following = fight.size if fight.over else next_up(actor).turn_at
    return following if following > actor.turn_at else fight.size


@inlined
def _play_turns(fight: Fight) -> None:
    """To the end of a round, which quick turns may have made a later one."""
    turn, in_full = 0, fight.telling | fight.surprise | fight.hopeless | fight.in_full
    # Otherwise one who is out may come to have a turn, and a replay is the check on passing it over.
    links = not fight.telling | fight.has_scene | fight.has_rules | fight.has_powers
    while turn < fight.size and not fight.over:
        actor, plain = (
            fight.order[turn],
            not (
                in_full
                | fight.lull
                | fight.gloom
                | fight.teams[HEROES].sleepers
                | fight.teams[VILLAINS].sleepers
            ),
        )
        if plain and not actor.involved and policy.has_habits(actor.profile):
            special = fight.has_rules | fight.has_field
            turn = play_specially(fight, actor) if special else play_quickly(fight, actor)
            if fight.news:
                review(fight)
                continue
            if turn == fight.size:
                return
            actor = fight.order[turn]
        fight.clock = fight.round * ROUND + turn
        if not (plain and policy.has_habits(actor.profile) and ready(fight, actor)):
            if has_turn(actor):
                take_turn(fight, actor)
                if fight.news:
                    review(fight)
            if fight.turns_counted:
                pass_turn(fight, not actor.out and has_turn(actor))
            turn = _turn_after(fight, actor) if links else turn + 1 - fight.turns_counted


@inlined
def _play_rounds(fight: Fight) -> None:
    anyone = fight.fighters[0]
    while not fight.over and fight.round < ROUND_LIMIT:
        fight.round += 1
        fight.futile = 1
        if fight.round > fight.settled_until:
            open_round(fight)
            if fight.over:
                return
        tell(fight, events.NEW_ROUND, anyone, anyone, fight.round, fight.surprise * (fight.round == 1))
        if fight.arrived:
            tell_arrivals(fight)
        if fight.surprise:
            _set_surprise(fight, fight.round == 1)
        _play_turns(fight)
        fight.quiet = (fight.quiet + 1) * fight.futile
        if (
            not fight.over
            and (fight.hopeless or fight.quiet >= _QUIET_ROUNDS)
            and fight.settled_until == ROUND_LIMIT
            and not fight.has_rules
        ):
            # Nothing can change any more, so the remaining rounds are counted and not played.
            tell(fight, events.DEADLOCK, anyone, anyone, 0, 0)
            standing = fight.teams[HEROES].standing + fight.teams[VILLAINS].standing
            fight.turns += (ROUND_LIMIT - fight.round) * standing
            fight.round = ROUND_LIMIT


@inlined
def _end_state(fight: Fight, fighter: Fighter) -> int:
    """Its place in END_STATES."""
    hurt = (fighter.bruises > 0) | is_afflicted(fighter)
    out = fighter.out * (1 - is_in_reserve(fight, fighter))
    return max(max(2 * fighter.staggered, 1 * hurt), out * (4 - fighter.incapacitated))


def _count_scene(fight: Fight, ending: int) -> None:
    fallen = 0
    for place in range(fight.size):
        fallen += fight.fighters[place].has_fallen * fight.fighters[place].bystands
    fight.tally.endings[ending][fight.round] += 1
    fight.tally.bystanders_fallen[fallen] += 1


@inlined
def _count(fight: Fight) -> int:
    tally, spent = fight.tally, 0
    heroes = fight.teams[HEROES]
    ending = outcome = (LOSS if heroes.standing + heroes.awaited == 0 else WIN) if fight.over else STALEMATE
    if fight.ending:
        ending, outcome = fight.ending, fight.scene.endings[fight.ending - USUAL].result
    if fight.has_scene:
        _count_scene(fight, ending)
    tally.rounds[outcome][fight.round] += 1
    tally.turns += fight.turns
    tally.turns_squared += fight.turns * fight.turns
    tally.heroes_fallen[fight.heroes_fallen] += 1
    for place in range(fight.size):
        fighter = fight.fighters[place]
        fighter.tally.ends[_end_state(fight, fighter)] += 1
        fighter.tally.bruises += fighter.bruises
        fighter.tally.points_spent += fighter.points_spent
        spent += fighter.points_spent * (fighter.profile.side == HEROES)
    tally.points_spent += spent
    tally.points_squared += spent * spent
    return ending


@inlined
def play_fight(fight: Fight) -> int:
    """From the present state. Returns how it ended."""
    roll_initiative(fight)
    _play_rounds(fight)
    return _count(fight)
