"""A whole encounter as the kernel's memory."""

from collections import Counter
from functools import cmp_to_key, lru_cache
from typing import Any

import numpy as np

from mmstats.characters.adventures import Scene
from mmstats.characters.attack_traits import parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.orders import Orders, orders_of
from mmstats.characters.scenes import RESULTS, workers_of
from mmstats.characters.tactics import Tactics
from mmstats.combat.queries.legal_actions import MOST_HELPERS, OTHER_ACTIONS
from mmstats.combat.setup.attacks import fill_attack, marks_of
from mmstats.combat.setup.casts import cast_of, names_of
from mmstats.combat.setup.custom_rules import fill_rules, has_limits, lay_out_memories, rules_for
from mmstats.combat.setup.field import IMPACT, fill_field, fill_gait, on_field
from mmstats.combat.setup.formulas import Formulas
from mmstats.combat.setup.images import Image, part
from mmstats.combat.setup.odds import odds_of
from mmstats.combat.setup.orders import fill_orders
from mmstats.combat.setup.powers import controls_minds, fill_gifts, fill_victim, is_intricate
from mmstats.combat.setup.profiles import Kind, attacks_of, fill_profile, note_choices, wards_of
from mmstats.combat.setup.scenes import fill_roles, fill_scene, with_wards, without_role
from mmstats.combat.setup.stakes import stakes_of
from mmstats.combat.setup.weights import Weighting, shipped_weights
from mmstats.combat.state import options, profiles
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import (
    BYSTANDERS,
    HEROES,
    LOSS,
    OBVIOUS,
    PARTS,
    RESERVE,
    STALEMATE,
    TRAITS,
    VILLAINS,
    WIN,
)
from mmstats.combat.state.custom_rules import Ledger
from mmstats.combat.state.field import Placement, Stand
from mmstats.combat.state.fighters import Fighter, Outlook, Status
from mmstats.combat.state.parties import PARTIES, Carried
from mmstats.combat.state.powers import Powers, Victim
from mmstats.combat.state.records import RULE_NUMBERS, Items, Reference, Tiny, Wide, dtype_of, fill, shape_of
from mmstats.combat.state.statuses import ROOM_FOR_POWERS, SINGLE_KINDS
from mmstats.combat.state.tallies import FighterTally
from mmstats.combat.state.weights import Weights
from mmstats.combat.state.whole_fight import BATCH, LOG, SCRIPT, VIEWS, Event, Fight, Line, Onset, Setting
from mmstats.formulas import SIDE_NAMES
from mmstats.rules.checks import initiative_lead

_LINE = dtype_of(Line).itemsize
_MOST_ESTIMATES, _ESTIMATES_A_PAIR = 1 << 15, 1 << 10
_MOST_CHOICES = _MOST_ONSETS = _MOST_OUTLOOKS = 1 << 14
"""How many of each the policy remembers. Results do not depend on these."""


class Layout:
    """The records of an encounter, from which each thread gets an arena of its own.

    Attributes:
        cast, names: Everyone who could be in the fight, by place.
        image: The memory that an arena starts with.
        fight: The record in it from which all others are reached.
        named_attacks: The attacks, by the numbers that events give.
        results: For each ending that the kernel numbers, whether it is a win, a loss or a stalemate.
    """

    def __init__(self, encounter: Encounter, scene: Scene | None = None) -> None:
        """With the `scene` of an adventure that it is, each fight takes a party and gives it back."""
        self.encounter, self.cast, self.image = encounter, cast_of(encounter), Image()
        self.size, self.names = len(self.cast), names_of(encounter, self.cast)
        self.has_powers = any(
            is_intricate(each.character) or controls_minds(each.character) for each in self.cast
        )
        self.has_field = encounter.distance is not None
        self.stakes = stakes_of(encounter) if encounter._is_scene else None
        self.formulas = Formulas(self.image, encounter)
        orders = [*orders_of(encounter), *[Orders()] * (self.size - len(encounter.fighters))]
        kinds = list(
            map(self._kind, range(self.size), orders, rules_for(encounter, self.formulas.roll, self.cast))
        )
        self.kinds = sorted(dict.fromkeys(kinds), key=lambda kind: kind.side)
        numbers = {kind: number for number, kind in enumerate(self.kinds)}
        self.kind_of = [numbers[kind] for kind in kinds]
        self.results = np.array(
            [WIN, LOSS, STALEMATE, *(RESULTS.index(each.result) for each in encounter.endings)]
        )
        self.armed = list(map(attacks_of, self.kinds))
        self.named_attacks = [attack for listed, bare in self.armed for attack in listed + bare]
        self.named_attacks += [IMPACT] * (self.has_field or self.has_powers)
        effects = dict.fromkeys(_identity(each) for attack in self.named_attacks for each in parts_of(attack))
        self.identities = {each: number for number, each in enumerate(effects)}
        self._lay_out_state()  # First, since the compiled kernel takes the fight to lie at START.
        self._lay_out_profiles()
        self._lay_out_weights()
        self._lay_out_setting()
        fill_roles(self.fight, self.image, encounter, self.cast, self.stakes)
        if self.stakes:
            fill_scene(self.fight, self.formulas, encounter, self.stakes)
        if self.has_field:
            fill_field(self.fight, encounter, list(self.profiles))
        if self.has_field or self.has_powers:
            self.fight.impact = self.attacks[len(self.attacks) - 1]
        if encounter.rules.custom:
            kinds_laid = list(zip(self.profiles, self.kinds, strict=True))
            fill_rules(self.fight, self.formulas, encounter, kinds_laid, self.named_attacks)
            lay_out_memories(self.fight, self.image)
        self._lay_out_blanks()
        if scene:
            carried = self.image.blank(Carried, PARTIES * len(encounter.heroes))
            fill(self.fight.interlude, rest=scene.rest, award=scene.award, carried=carried)

    def _kind(self, place: int, orders: Orders, custom: tuple[int, ...]) -> Kind:
        encounter, nameless = self.encounter, without_role(self.cast[place].character)
        nameless = on_field(nameless) if self.has_field else nameless
        _, side, master, summoned, _ = self.cast[place]
        if summoned:
            tactics = nameless.tactics or encounter._tactics_of(master)._without_orders()
            return Kind(
                side, nameless, tactics, nameless.hero_points or 0, orders, self.has_field, custom, summoned
            )
        if self.stakes:
            orders = with_wards(encounter, self.stakes, place, orders)
        if encounter._side_of(place) == BYSTANDERS:
            passive = Tactics("simple")
            return Kind(
                BYSTANDERS,
                nameless._with(attacks=()),
                passive,
                nameless.hero_points or 0,
                orders,
                self.has_field,
                custom,
            )
        return Kind(
            encounter._side_of(place),
            nameless,
            encounter._tactics_of(place),
            encounter._hero_points_of(place),
            orders,
            self.has_field,
            custom,
        )

    def _lay_out_profiles(self) -> None:
        image, characters = self.image, [kind.character for kind in self.kinds]
        armed, warded = self.armed, list(map(wards_of, characters))
        self.attacks = image.table(profiles.Attack, len(self.named_attacks))
        self.profiles = image.table(profiles.Profile, len(self.kinds))
        marks = {mark: number for number, mark in enumerate({mark for wards in warded for mark in wards})}
        copies, ties, start = Counter(self.kind_of), _tie_breaks(characters), 0
        for number, (profile, kind) in enumerate(zip(self.profiles, self.kinds, strict=True)):
            (listed, bare), wards = armed[number], warded[number]
            profile.attacks = part(self.attacks, start, len(listed + bare))
            for slot, (record, attack) in enumerate(zip(profile.attacks, listed + bare, strict=True)):
                fill_attack(record, kind.character, attack)
                record.slot = slot
            profile.wards = image.table(profiles.Ward, len(wards))
            for ward, mark in zip(profile.wards, wards, strict=True):
                fill(ward, mark=marks[mark], **wards[mark])
            fill_profile(profile, kind, self.encounter.surprised == SIDE_NAMES[kind.side])
            fill(
                profile,
                kind=number,
                copies=copies[number],
                tie_break=ties[number],
                listed_attacks=len(listed),
            )
            fill_orders(profile, kind, listed, image, self.size, self._is_marked(kind.side))
            if self.has_powers:
                fill_gifts(
                    profile, kind.character, listed + bare, set(kind.orders.never), self.encounter.rules.die
                )
            note_choices(profile, kind.orders)
            if self.has_field:
                fill_gait(profile, kind.character, listed + bare, kind.tactics.movement == "tactical")
            start += len(listed + bare)
        if self.has_powers:
            self._lay_out_powers([listed + bare for listed, bare in armed])
        if self.has_field or self.has_powers:
            fill_attack(self.attacks[start], characters[0], IMPACT)
        self._number_effects(marks)
        for fighter in self.fighters:
            fighter.profile = self.profiles[fighter.kind]

    def _lay_out_powers(self, armed: list[list[Attack]]) -> None:
        for profile, attacks in zip(self.profiles, armed, strict=True):
            for record, attack in zip(profile.attacks, attacks, strict=True):
                record.restricted = 1
                if attack.effect == "nullify":
                    record.modifiers.victims = self.image.table(Victim, len(self.kinds))
                    for victim, kind, theirs in zip(record.modifiers.victims, self.kinds, armed, strict=True):
                        fill_victim(victim, attack, kind.character, theirs)

    def _is_marked(self, side: int) -> bool:
        """Whether the scene could set apart any foe of this side."""
        if not self.stakes:
            return False
        workers = (at for task in self.encounter.tasks for at in workers_of(task, self.formulas.roll))
        places = {
            *workers,
            *(at for at, wanted in enumerate(self.stakes.wanted) if wanted or self.stakes.chased[at]),
        }
        return any(self.encounter._side_of(at) % BYSTANDERS != side for at in places)

    def _number_effects(self, marks: dict[Any, int]) -> None:
        for number, (record, attack) in enumerate(zip(self.attacks, self.named_attacks, strict=True)):
            record.number = number
            for index, each in enumerate(parts_of(attack)):
                fill(
                    record.effects[index],
                    number=PARTS * number + index,
                    identity=self.identities[_identity(each)],
                    marks=self.image.listing(int, [marks[mark] for mark in marks_of(each) if mark in marks]),
                )

    def _lay_out_weights(self) -> None:
        self.weights = [
            {preset: self.image.table(Weights, 1)[0] for preset in shipped_weights()} for _ in SIDES
        ]
        for profile, kind in zip(self.profiles, self.kinds, strict=True):
            profile.weights = self.weights[kind.side % BYSTANDERS][
                "expert" if kind.tactics.preset == "expert" else "typical"
            ]
        for side in range(len(SIDES)):
            self.reweigh(side, shipped_weights())

    def reweigh(self, side: int, weights: Weighting) -> None:
        """Give one side these weights, in arenas that are made from now on."""
        for preset, record in self.weights[side].items():
            fill(record, **weights[preset])
        viewpoints, size = dict[tuple[bytes, bool], int](), dtype_of(Weights).itemsize
        for profile in self.profiles:
            start = profile.weights.address
            seen = bytes(self.image.memory[start : start + size]), profile.scene != 0
            profile.viewpoint = viewpoints.setdefault(seen, len(viewpoints) + 1)

    def _status_rooms(self) -> list[int]:
        """For each kind, the most statuses that one fighter can have at once."""
        effects = Counter(each.effect for each in self.identities)
        healers = sum(each.character.healing > 0 for each in self.cast)
        room = (
            SINGLE_KINDS
            + MOST_HELPERS
            + healers
            + ROOM_FOR_POWERS * self.has_powers
            + effects["affliction"]
            + min(effects["weaken"], len(TRAITS))
        )
        secondaries = (
            sum(each.secondary_effect for attack in listed + bare for each in parts_of(attack))
            for listed, bare in self.armed
        )
        return [room + self.size * count for count in secondaries]

    def _lay_out_state(self) -> None:
        """The block of all that changes, which starts in the fight's own record."""
        image, size, rooms = self.image, self.size, self._status_rooms()
        self.fight: Fight = image.table(Fight, 1)[0]
        self.fighters = image.table(Fighter, size)
        lists = image.table(Reference[Fighter], (16 if self.encounter.bystanders else 11) * size)
        successes = image.table(int, len(self.encounter.tasks))
        ledgers = image.table(Ledger, size * has_limits(self.encounter))
        stands = image.table(Stand, size * self.has_field)
        powers = image.table(Powers, size if self.has_powers else 0)
        statuses = [image.table(Status, rooms[kind]) for kind in self.kind_of]
        fight, start = self.fight, self.fight.address + dtype_of(Setting).itemsize
        lines = -(
            (start - image.table(Line, 1).address) // _LINE
        )  # That one leaves room for a whole last line.
        unchanging = image.table(Powers, 1)[0]
        fill(
            fight, state=Items(image.memory, start, shape_of(Line), lines), fighters=self.fighters, size=size
        )
        fight.successes, fight.ledgers, fight.stands = successes, ledgers, stands
        fight.opening_lines = -((start - statuses[0].address) // _LINE)
        fight.order, *others = (part(lists, at, size) for at in range(0, len(lists), size))
        for side, foes in enumerate((VILLAINS, HEROES, VILLAINS)[: len(others) // 5]):
            roster, *orders = others[5 * side : 5 * side + 5]
            fill(fight.teams[side], foes=fight.teams[foes], roster=roster, orders=orders)
        for place, (fighter, kind) in enumerate(zip(self.fighters, self.kind_of, strict=True)):
            fill(fighter, place=place, kind=kind, statuses=statuses[place])
            fill(
                fighter,
                team=fight.teams[RESERVE],
                out=1,
                powers=powers[place] if self.has_powers else unchanging,
            )

    def _lay_out_setting(self) -> None:
        fight, rules = self.fight, self.encounter.rules
        fill(fight.rules, **{name: getattr(rules, name) for name in RULE_NUMBERS})
        fill(fight, odds=odds_of(rules), kinds=len(self.kinds))
        fight.has_guardians = any(
            each.repertoire & options.INTERPOSE or each.gifts.luck_control for each in self.profiles
        )
        fight.has_powers = self.has_powers
        fight.notices = any(each.targeting == OBVIOUS for each in self.profiles)
        for number, (side, places) in enumerate(zip(fight.sides, self.formulas.roll.sides, strict=True)):
            kinds = [at for at, kind in enumerate(self.kinds) if kind.side == number]
            side.size, side.profiles = len(places), part(self.profiles, min(kinds), len(kinds))

    def _lay_out_blanks(self) -> None:
        blank, size, kinds = self.image.blank, self.size, len(self.kinds)
        wanted = _ESTIMATES_A_PAIR << (kinds * kinds // 2).bit_length() + 5 * self.fight.has_rules
        rows = (BYSTANDERS + bool(self.encounter.bystanders)) * kinds
        surveys = 1 << min(max((_MOST_OUTLOOKS // rows).bit_length() - 1, 1), size)
        fill(
            self.fight,
            opening=blank(Line, len(self.fight.state)),
            actions=blank(
                Action, OTHER_ACTIONS + VIEWS * max(each.listed_attacks + 1 for each in self.profiles)
            ),
            caught=blank(Reference[Fighter], size),
            nearby=blank(Reference[Fighter], size),
            placements=blank(Placement, max(len(each.attacks) for each in self.profiles)),
            initiatives=blank(Wide, size + 3),
            initiative_dice=blank(int, size),
            script=blank(int, SCRIPT),
            tallies=blank(FighterTally, size),
            outcomes=blank(Tiny, BATCH),
            memo=blank(profiles.Estimate, min(wanted, _MOST_ESTIMATES)),
            choices=blank(Action, min(wanted, _MOST_CHOICES)),
            onsets=blank(Onset, min(wanted, _MOST_ONSETS)),
            outlooks=blank(Outlook, surveys * rows),
            log=blank(Event, LOG),
        )
        self.fight.estimated.keys = blank(Wide, 2 * len(self.fight.memo))
        self.fight.chosen.keys = blank(Wide, 2 * len(self.fight.choices))
        self.fight.met.keys = blank(Wide, 2 * len(self.fight.onsets))
        self.fight.surveys.keys = blank(Wide, 2 * surveys)
        for fighter, tally in zip(self.fighters, self.fight.tallies, strict=True):
            fighter.tally, fighter.outlook = tally, self.fight.outlooks[0]
            fill(fighter.worth, lasts=1.0, ends=1.0, prize=1.0, draws=1.0)
        for profile in self.profiles:
            profile.pairs = blank(profiles.Pair, kinds)
        for attack in self.attacks:
            attack.matchups = blank(profiles.Matchup, kinds)


def _identity(effect: Attack) -> Attack:
    return effect._with(bonus=None, improved_critical=0)


def layout_of(encounter: Encounter) -> Layout:
    """One that must not be changed, since a fight shares it with its warnings and replays."""
    return _shared_layout(id(encounter), encounter)


@lru_cache(maxsize=4)
def _shared_layout(identity: int, encounter: Encounter) -> Layout:
    """Equal encounters can differ in which fields were given, and the set-up reads that."""
    return Layout(encounter)


def _tie_breaks(characters: list[Character]) -> list[int]:
    """A number for each that is higher for whoever takes an initiative tie."""
    traits = [
        (each.bonus("dodge") or 0, each.rank_of("agility"), each.rank_of("awareness")) for each in characters
    ]

    def lead(one: tuple[int, ...], other: tuple[int, ...]) -> int:
        return int(initiative_lead(*(mine - theirs for mine, theirs in zip(one, other, strict=True))))

    ranks = {each: rank for rank, each in enumerate(sorted(set(traits), key=cmp_to_key(lead)))}
    return [ranks[each] for each in traits]
