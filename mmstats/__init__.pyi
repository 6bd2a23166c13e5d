# The public names. Type checkers read this file, and so does lazy_loader at run time.
from . import vers as vers
from .characters.attacks import Attack as Attack
from .characters.character import Character as Character
from .characters.encounters import Encounter as Encounter
from .characters.lineups import lineup as lineup
from .characters.tactics import Tactics as Tactics
from .errors import InputError as InputError
from .fights.outcomes import fight as fight
from .formats.files import load_characters as load_characters
from .formats.files import load_encounter as load_encounter
from .formats.files import read_characters as read_characters
from .formats.files import save as save
from .pdf.reports import report as report
from .rolls.attacks import attack as attack
from .rolls.challenges import challenge as challenge
from .rolls.checks import check as check
from .rolls.checks import team_check as team_check
from .rolls.contests import initiative as initiative
from .rolls.contests import opposed as opposed
from .rolls.inverse import bonus_needed as bonus_needed
from .rolls.inverse import dc_for as dc_for
from .rolls.repeated_attacks import attacks_to_drop as attacks_to_drop
from .rules.options import Rules as Rules
from .sampling.estimates import Chance as Chance
from .sampling.estimates import Estimate as Estimate
from .sweeps.sweeping import sweep as sweep
from .tools.balancing import balance as balance
from .tools.best_maneuvers import maneuvers as maneuvers
from .tools.comparing import compare as compare
from .tools.effective_levels import effective_pl as effective_pl
from .tools.matchup_grids import matchups as matchups
from .tools.tradeoff_maps import tradeoffs as tradeoffs
from .tools.upgrading import upgrades as upgrades
from .widgets import explore as explore

__version__: str
