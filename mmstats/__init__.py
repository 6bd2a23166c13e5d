"""Simulated and exact odds for Mutants & Masterminds, third edition.

Every public value is immutable. Names load on first use, so that a small question starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_EXPORTS = {
    "rolls.attacks": ["attack"],
    "tools.balancing": ["balance"],
    "tools.effective_levels": ["effective_pl"],
    "tools.tradeoff_maps": ["tradeoffs"],
    "tools.comparing": ["compare"],
    "tools.upgrading": ["upgrades"],
    "tools.matchup_grids": ["matchups"],
    "tools.best_maneuvers": ["maneuvers"],
    "rolls.challenges": ["challenge"],
    "rolls.checks": ["check", "team_check"],
    "rolls.contests": ["initiative", "opposed"],
    "rolls.repeated_attacks": ["attacks_to_drop"],
    "fights.outcomes": ["fight"],
    "rolls.inverse": ["bonus_needed", "dc_for"],
    "sweeps.sweeping": ["sweep"],
    "characters.attacks": ["Attack"],
    "characters.character": ["Character"],
    "characters.encounters": ["Encounter"],
    "characters.lineups": ["lineup"],
    "characters.tactics": ["Tactics"],
    "sampling.estimates": ["Chance", "Estimate"],
    "errors": ["InputError"],
    "formats.files": ["load_characters", "load_encounter", "save"],
    "pdf.reports": ["report"],
    "rules.options": ["Rules"],
    "widgets": ["explore"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_HOMES)

if TYPE_CHECKING:
    from mmstats import vers as vers
    from mmstats.characters.attacks import Attack as Attack
    from mmstats.characters.character import Character as Character
    from mmstats.characters.encounters import Encounter as Encounter
    from mmstats.characters.lineups import lineup as lineup
    from mmstats.characters.tactics import Tactics as Tactics
    from mmstats.errors import InputError as InputError
    from mmstats.fights.outcomes import fight as fight
    from mmstats.formats.files import load_characters as load_characters
    from mmstats.formats.files import load_encounter as load_encounter
    from mmstats.formats.files import save as save
    from mmstats.pdf.reports import report as report
    from mmstats.rolls.attacks import attack as attack
    from mmstats.rolls.challenges import challenge as challenge
    from mmstats.rolls.checks import check as check
    from mmstats.rolls.checks import team_check as team_check
    from mmstats.rolls.contests import initiative as initiative
    from mmstats.rolls.contests import opposed as opposed
    from mmstats.rolls.inverse import bonus_needed as bonus_needed
    from mmstats.rolls.inverse import dc_for as dc_for
    from mmstats.rolls.repeated_attacks import attacks_to_drop as attacks_to_drop
    from mmstats.rules.options import Rules as Rules
    from mmstats.sampling.estimates import Chance as Chance
    from mmstats.sampling.estimates import Estimate as Estimate
    from mmstats.sweeps.sweeping import sweep as sweep
    from mmstats.tools.balancing import balance as balance
    from mmstats.tools.best_maneuvers import maneuvers as maneuvers
    from mmstats.tools.comparing import compare as compare
    from mmstats.tools.effective_levels import effective_pl as effective_pl
    from mmstats.tools.matchup_grids import matchups as matchups
    from mmstats.tools.tradeoff_maps import tradeoffs as tradeoffs
    from mmstats.tools.upgrading import upgrades as upgrades
    from mmstats.widgets import explore as explore


def __getattr__(name: str) -> Any:
    if name == "vers":
        return import_module("mmstats.vers")
    if name not in _HOMES:
        raise AttributeError(f"module 'mmstats' has no attribute {name!r}")
    return getattr(import_module(f"mmstats.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "vers", "__version__"]
