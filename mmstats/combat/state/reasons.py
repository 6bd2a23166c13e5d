"""The reasons that the policy can give for an action. `fights/decoding.py` has their words."""

NONE, ORDERS, POINTLESS, HEALER, FINISH, OPENING, SUITED, EASY, WEAR_DOWN, THREAT = range(10)
CROWD, HINDER, SOFTEN, WEAK_DEFENSE, RAISE, KEEP_UP, UNDER_ATTACK, WHOLE_TEAM, TEAMWORK, NO_ATTACK = range(
    10, 20
)
