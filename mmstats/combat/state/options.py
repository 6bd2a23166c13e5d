"""What a fighter might do, as bits. Its repertoire is those that its sheet and its tactics allow."""

ATTACK = 1 << 0
RECOVER = 1 << 1
FEINT = 1 << 2
DEFEND = 1 << 3
AID_ATTACK = 1 << 4
AID_DEFENSE = 1 << 5
TEAM_ATTACK = 1 << 6
DEMORALIZE = 1 << 7
GRAB = 1 << 8
TRIP = 1 << 9
HEAL = 1 << 10
INSPIRE = 1 << 11
WAKE = 1 << 12
# The rest take no standard action of their own.
QUICK_FEINT = 1 << 13
ESCAPE = 1 << 14
CRUSH = 1 << 15
FAST_GRAB = 1 << 16
HOLD = 1 << 17
INTERPOSE = 1 << 18
EXTRA_EFFORT = 1 << 19
TRADE = 1 << 20
REROLL = 1 << 21
SEIZE_INITIATIVE = 1 << 22
ULTIMATE_EFFORT = 1 << 23
SET_UP = 1 << 24
TASK = 1 << 25
STALL = 1 << 26  # Defend, to last until the clock runs out.
ADVANCE = 1 << 27  # The standard action is a move too.
READY = 1 << 28
TAKE_COVER = 1 << 29  # Defend, with no foe in reach.
# These take a standard action.
SUMMON, DEFLECT, COVER, OBSCURE, DAZE, DISARM, LEAD = (1 << bit for bit in range(30, 37))

POWERS = SUMMON | DEFLECT | COVER | OBSCURE | DAZE | DISARM | LEAD
AID = AID_ATTACK | AID_DEFENSE
SUPPORT = HEAL | INSPIRE | WAKE
MANEUVERS = RECOVER | FEINT | DEFEND | AID | TEAM_ATTACK | DEMORALIZE | GRAB | TRIP
