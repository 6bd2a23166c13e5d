"""The numbers that tune the policy. `policy/weights.toml` gives them for each preset."""

from mmstats.combat.state.records import Record


class Weights(Record):
    """Most scale one term of a score, and would be 1 if its estimate were exact."""

    aim_point: float  # How much more an attack does for a point of bonus,
    dc_point: float  # and for a point of DC.
    outright: float  # An Affliction's third degree, against Damage, which adds up.
    burnt_reroll: float  # The share of that for one which only costs the target a reroll,
    woken: float  # and for sleep that an ally can end.
    cumulative: float
    progressive: float
    secondary: float
    hindering: float  # Turns that a foe loses.
    trance: float  # The share of that for a trance.
    opening: float  # A foe who is easier to hit.
    softening: float  # A foe who resists worse.
    weaken: float
    longest: float  # No condition is counted on for more turns than this.
    area: float  # The further foes in an area.
    queue: float  # What dropping a foe out of turn spares.
    bystanding: float  # The share of attacks that a foe draws who is not first in line.
    sooner: float  # How much more a foe counts who acts next.
    helpless: float  # How much less one counts who is losing its turns.
    healer: float
    regeneration: float
    comeback: float
    loyalty: float  # The chance that a foe keeps its target.
    boldness: float  # The risk of an All-out Attack,
    safety: float  # and the gain of a Defensive one.
    finishing: float  # How far the chance of dropping a foe lessens both.
    gamble: float  # What each point of Power Attack gains, since a fight may not last for bruises to tell.
    hero_point: float
    second_try: float  # Rerolling a miss.
    seize: float
    stun: float
    raising: float
    mending: float
    recover: float
    defend: float
    aid: float
    team: float
    demoralize: float
    hold: float
    hold_risk: float
    trip: float
    set_up: float
    inspire: float
    interpose: float
    worn: float  # Extra effort waits until the target has this share of its staying power left,
    cornered: float  # or until the fighter itself has this many rounds left.
    exhaustion: float
    task: float  # A task, against the fighting that it spares,
    clock: float  # and one that stops a clock.
    stall: float  # Defending until the clock runs out.
