"""The sentences for the events of modifiers and further powers."""

from collections.abc import Callable

from mmstats.display import plural
from mmstats.fights.events import Event
from mmstats.fights.wording import check, opposed, total


def _use(event: Event) -> str:
    faded = f", at {plural(-event.bonus, 'rank')} less" if event.bonus else ""
    return f"{event.fighter} draws on {event.attack}{faded}, with {plural(event.amount or 0, 'use')} left."


def _required_check(event: Event) -> str:
    works = f"so it works at rank {event.amount}" if event.amount else "so it fails"
    return f"{event.fighter} rolls {event.trait} for {event.attack}: {check(event)}, {works}."


def _nullified(event: Event) -> str:
    if event.detail:
        return f"{event.other} has no extra effort to try {event.attack} on {event.fighter} again."
    if event.result is None:
        return f"{event.fighter} has nothing that {event.attack} can turn off."
    return f"{event.fighter} loses {event.result}."


def _obscure(event: Event) -> str:
    if not event.amount:
        return f"{event.fighter} can no longer obscure the fight."
    return f"{event.fighter} obscures the fight: those who go by sight attack at -{event.amount}."


_CAGES = {"broken": "it breaks", "cracked": "it cracks", "holds": "it holds"}
ACTIONS: dict[str, Callable[[Event], str]] = {
    "use": _use,
    "unreliable": lambda e: (
        f"{e.attack} is Unreliable: {e.fighter} rolls {e.roll}, "
        f"and it {'works' if e.result == 'success' else 'fails'}."
    ),
    "required check": _required_check,
    "activate": lambda e: f"{e.fighter} takes a {e.detail} action to activate {e.attack}.",
    "distracted": lambda e: f"{e.fighter} is vulnerable until its next turn.",
    "array": lambda e: f"{e.fighter} switches its array, and is without {e.result} until its next turn.",
    "side effect": lambda e: (
        f"{e.attack} does no harm, so {e.fighter} suffers its side effect, of rank {e.amount}."
    ),
    "homing": lambda e: f"{e.fighter}'s {e.attack} comes round for another try at {e.target}.",
    "split": lambda e: f"{e.fighter} splits the attack among {e.amount} targets, at rank {e.total} each.",
    "aura": lambda e: f"{e.fighter}'s {e.attack} strikes {e.target} in return.",
    "grab-based": lambda e: f"The grab sets off {e.fighter}'s {e.attack} on {e.target}.",
    "nullify": opposed("tries to nullify a power of"),
    "powers back": lambda e: f"{e.fighter}'s powers come back.",
    "summon": lambda e: f"{e.fighter} summons.",
    "vanish": lambda e: f"{e.fighter} vanishes.",
    "deflect": lambda e: f"{e.fighter} uses Deflect{f' for {e.target}' * (e.target != e.fighter)}.",
    "reflect": lambda e: f"{e.fighter} sends {e.attack} back at {e.target}.",
    "cover": lambda e: f"{e.fighter} creates cover{f' for {e.target}' * (e.target != e.fighter)}.",
    "break out": lambda e: (
        f"{e.fighter} strikes its cage, which resists with {check(e)}: {_CAGES[str(e.result)]}."
    ),
    "obscure": _obscure,
    "daze": opposed("tries to daze"),
    "disarm": lambda e: f"{e.fighter} tries to disarm {e.target}.",
    "disarm check": opposed("tries to take the weapon of"),
    "leadership": lambda e: (
        f"{e.fighter} spends a hero point on Leadership: {e.target} is no longer {e.result}."
    ),
    "obey": lambda e: f"{e.fighter} obeys {e.other}, and turns on its own side.",
    "favored environment": lambda e: f"{e.fighter} uses Favored Environment for +2 to {e.detail}.",
}
CONSEQUENCES: dict[str, Callable[[Event], str]] = {
    "further check": lambda e: (
        f"It is Resistible, so {e.fighter} rolls {e.trait} too: {total(e)}, which is {e.result}."
    ),
    "nullified": _nullified,
    "summoned": lambda e: f"{e.fighter} appears.",
    "deflect roll": lambda e: f"{e.fighter} rolls Deflect: {total(e)}.",
    "lend luck": lambda e: f"{e.fighter} pays for a reroll for {e.target}.",
    "force reroll": lambda e: (
        f"{e.fighter} uses Luck Control: {e.target} must roll again, and keep the worse."
    ),
}
