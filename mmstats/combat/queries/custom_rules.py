"""What custom rules would make of a number. Nothing here spends a use."""

from mmstats.combat.queries.formulas import value_of, word_of
from mmstats.combat.queries.wounds import bruises_taken
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state.codes import DAMAGE, WEAKEN
from mmstats.combat.state.custom_rules import Ledger
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.memories import keyed
from mmstats.combat.state.profiles import Effect, Profile
from mmstats.combat.state.whole_fight import Blow, Fight
from mmstats.rules import ruled_checks


def take_stock(fight: Fight) -> None:
    """Bring up to date the words that name fighters or a task."""
    words, phase = fight.words, 0
    for at in range(len(words.counts)):
        words.counted[at] = word_of(fight, words.counts[at], fight.fighters[0], 0)
        phase = keyed(phase, words.counted[at])
    words.phase = phase


@inlined
def set_wounds(fight: Fight, bruises: int, staggered: int) -> None:
    """Those of the fighter whose rules are to be asked."""
    fight.words.known[custom.OWN_BRUISES], fight.words.known[custom.OWN_STAGGERED] = bruises, staggered


def changed(fight: Fight, profile: Profile, ledger: Ledger, number: int, value: int) -> int:
    """The value after each of a fighter's rules for this number. `fight.words` is filled already."""
    rules, words = profile.custom[number], fight.words
    round = words.supposed_round or max(fight.round, 1)
    for at in range(len(rules)):
        rule = rules[at]
        if ledger.spent[rule.number] < rule.uses:
            words.known[custom.VALUE] = value
            found = min(max(value_of(fight, rule.to, fight.fighters[0], round), rule.least), rule.most)
            words.fired |= (found != value) << rule.number
            words.before[rule.number], words.after[rule.number], value = value, found, found
    return value


def grade_by_rules(
    fight: Fight, target: Profile, ledger: Ledger, effect: Effect, blow: Blow, face: int, natural: int
) -> None:
    """Fill in the failure and the bruises that this die gives."""
    rules, known, lead = fight.rules, fight.words.known, blow.bonus - blow.dc
    usual = ruled_checks.usual_degrees(rules, face, natural, lead, blow.unchecked)
    fight.words.effect, known[custom.NATURAL] = effect.number, face * natural * (1 - blow.unchecked)
    known[custom.MISSED_BY] = ruled_checks.missed_by(face, lead, blow.unchecked)
    blow.failure = changed(fight, target, ledger, custom.DEGREES, usual)
    bruises = bruises_taken(fight.odds, target.minion, blow.failure) * (effect.kind == DAMAGE)
    blow.bruises = changed(fight, target, ledger, custom.BRUISES, bruises)
    if effect.kind == WEAKEN:
        blow.failure = ruled_checks.ruled_points(rules, face, natural, lead, usual, blow.failure)


@inlined
def circumstances(fight: Fight, fighter: Fighter, key: int) -> int:
    """Add to a key all that a fighter's rules can read before any die is rolled, but for its wounds."""
    return keyed(
        key + fight.words.phase, fighter.role.ledger.key << 8 | fight.round * fighter.profile.reads_round
    )


@inlined
def aiming_wounds(fighter: Fighter) -> int:
    """Its wounds as one number, if its rules for attack checks or ranks read them."""
    return (2 * fighter.bruises + fighter.staggered) * fighter.profile.reads_wounds
