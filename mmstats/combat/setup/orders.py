"""A fighter's orders as the kernel's tables."""

from mmstats.characters.attacks import Attack
from mmstats.combat.setup.images import Image
from mmstats.combat.setup.profiles import Kind
from mmstats.combat.setup.repertoires import NAMED
from mmstats.combat.state import options
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.records import Short, Tiny, Wide

_STANDARD = options.MANEUVERS | options.INSPIRE | options.POWERS


def fill_orders(
    profile: Profile, kind: Kind, attacks: list[Attack], image: Image, places: int, marked: bool
) -> None:
    """What it must never do is left out of its profile instead. `marked`: the scene sets some foes apart."""
    orders, names = kind.orders, [attack.name for attack in attacks]
    on_sheet = {attack.name for attack in kind.character.attacks}
    opening = [
        ~names.index(name) if name in names else NAMED[name] & _STANDARD
        for name in orders.opening
        if name in names or name not in on_sheet
    ]
    profile.opening = image.listing(Wide, opening)
    profile.has_orders = bool(orders.attack_first or orders.guard or opening or (marked and profile.scene))
    if not profile.has_orders:
        return
    profile.urgency, profile.guards = image.table(Short, places), image.table(Tiny, places)
    for urgency, group in enumerate(reversed(orders.attack_first), 1):
        for place in group:
            profile.urgency[place] = urgency
    for place in orders.guard:
        profile.guards[place] = 1
