"""The character report."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from mmstats.characters import limits
from mmstats.characters.archetypes import HIGHEST_PL, archetype
from mmstats.characters.attack_traits import only_in_a_fight
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.display import Heading, Table, decimal, in_words, percent
from mmstats.exact.best_attacks import BestAttacks, best_attack, left_to_fights
from mmstats.fights.not_modelled import ASSUMPTIONS
from mmstats.parallel.progress import tracked
from mmstats.pdf.bars import chance_bars
from mmstats.pdf.blocks import Callout, Document, Drawing, Piece, Section, Shaded, Small, Stats
from mmstats.pdf.encounters import quickness
from mmstats.pdf.method import method, rules_words
from mmstats.rolls.openings import Opening, Pairing
from mmstats.rules.checks import NAMED_DCS
from mmstats.rules.options import Rules
from mmstats.sampling.runs import Run
from mmstats.tools.character_sheets import Sheets
from mmstats.tools.duelling import duel
from mmstats.tools.effective_levels import EffectivePL, effective_pl
from mmstats.tools.upgrading import upgrades

_UPGRADES = 12
_THREATS: dict[str, tuple[str, dict[str, Any]]] = {
    "Parry": ("close Damage", {}),
    "Dodge": ("ranged Damage", {"range": "ranged"}),
    "Toughness": ("area Damage", {"area": True}),
    "Fortitude": ("an Affliction against Fortitude", {"effect": "affliction", "range": "ranged"}),
    "Will": (
        "an Affliction against Will",
        {"effect": "affliction", "range": "ranged", "resisted_by": "will"},
    ),
}


def _attacks_needed(mean: float | None) -> str:
    return "–" if mean is None else decimal(mean, 1)


def duels(effective: EffectivePL) -> Drawing:
    scores = {
        f"PL {pl}" + " (on the sheet)" * (pl == effective.sheet_pl): score
        for pl, score in effective._scores.items()
    }
    return chance_bars("The chance of beating the plain fighter of each power level", scores, 0.5)


class CharacterReport:
    def __init__(self, character: Character, rules: Rules, run: dict[str, Any]) -> None:
        self.character, self.rules, self.run = character, rules, run
        self.level = max(character.pl, 1)
        self._rule_notes: list[str] = []

    def _best(self, hero: Character, foe: Character, attacking: bool) -> dict[str, Any]:
        """The best attack of the hero or on it. Custom rules take the two as starting a duel."""
        pair = (hero, foe) if attacking else (foe, hero)
        if not self.rules.custom:
            return best_attack(*pair, self.rules)
        staged = duel(hero.replace(tactics=None), foe, None, self.rules)
        opening, attacks = Opening(staged), BestAttacks(staged.rules, Run(0, 0))
        found = attacks.between(*pair, Pairing(opening, int(not attacking), int(attacking)))
        if hero.name == self.character.name:
            own = f"For rules of one's own, {hero.name} is the one hero in a duel."
            self._rule_notes += [own, *staged._order_notes, *opening.notes, *attacks.notes]
        return found

    def pieces(self) -> list[Piece]:
        steps = (self._overview, self._skills, self._attacks, self._defenses, self._level, self._next_points)
        return [
            piece
            for section in tracked((list(step()) for step in steps), len(steps), "Working out the report")
            for piece in section
        ]

    @cached_property
    def _effective(self) -> EffectivePL:
        return effective_pl(self.character, rules=self.rules, **self.run)

    def _overview(self) -> Iterator[Piece]:
        character, effective = self.character, self._effective
        yield Stats(
            [
                (str(character.pl), "PL on the sheet"),
                (str(character.implied_pl), "PL that the numbers imply"),
                (f"{effective.pl:.1f}" if effective.reached else "none", "effective PL in a duel"),
                (
                    str(character.costs.total),
                    "points" + ", with some left out" * bool(character.costs.left_out),
                ),
            ]
        )
        yield from character._blocks()[1:]
        yield Heading("Power level limits")
        rows = [
            [
                pair.name,
                str(pair.first if pair.lone else pair.total),
                str(character.pl * (2 - pair.lone)),
                f"{(2 * character.pl - pair.total) // (1 + pair.lone):+}",
            ]
            for pair in limits.pairs(character)
        ]
        yield Table(["limit", "has", "allowed", "to spare"], rows)

    def _skills(self) -> Iterator[Piece]:
        skills = Sheets([(self.character, self.rules)]).sheets[0].skills
        usable = [skill for skill in skills if not skill.unusable]
        rows = [
            [
                skill.name + "".join(f" ({each})" for each in skill.advantages),
                f"{skill.bonus:+}",
                *(percent(chance, 0) for chance in skill.chances.values()),
            ]
            for skill in usable
        ]
        yield Section("Skills against the named DCs")
        yield Shaded(
            Table(["skill", "bonus", *(f"DC {dc}" for dc in NAMED_DCS)], rows, 2),
            [list(skill.chances.values()) for skill in usable],
        )
        barred = in_words([skill.name for skill in skills if skill.unusable])
        named = ", ".join(f"{dc} is {name}" for dc, name in NAMED_DCS.items())
        yield Small(
            f"DC {named}." + f" Untrained or without the ability, and so unusable: {barred}." * bool(barred)
        )

    def _foes(self) -> dict[str, Character]:
        level, typed = self.level, min(self.level, HIGHEST_PL)
        return {
            f"PL {max(level // 2, 1)} minion": Character.balanced(max(level // 2, 1), minion=True),
            f"PL {level} plain fighter": Character.balanced(level),
            **{f"PL {typed} {name}": archetype(name, typed) for name in ("brick", "speedster", "psychic")},
            f"PL {min(level + 3, 100)} boss": Character.balanced(min(level + 3, 100)),
        }

    def _attacks(self) -> Iterator[Piece]:
        character, foes = self.character, self._foes()
        yield Section("Attacks against typical foes")
        attacks = [each for each in character.attacks if not only_in_a_fight(each)]
        left_out = list(map(Small, left_to_fights([character])))
        if not attacks:
            yield f"{character.name} has no attack{' that one roll settles' * bool(character.attacks)}."
            yield from left_out
            return
        found = [
            [self._best(character._with(attacks=(each,)), foe, True) for foe in foes.values()]
            for each in attacks
        ]
        rows = [
            [each.name, *(_attacks_needed(cell["exact"]) for cell in row)]
            for each, row in zip(attacks, found, strict=True)
        ]
        yield (
            "The mean number of attacks that drop each foe, with no trades or hero points. "
            "A darker cell is quicker."
        )
        yield Shaded(
            Table(["attack", *foes], rows),
            [[quickness(cell["exact"] or math.inf) for cell in row] for row in found],
        )
        if any(cell["exact"] is None for row in found for cell in row):
            yield Small("A dash marks Weaken Stamina, which can drop that foe but has no exact figure.")
        if any(each.linked or each.secondary_effect or each.progressive for each in attacks):
            yield Small("Of linked effects only the best counts; Secondary Effect and Progressive do not.")
        yield from left_out
        stuck = {
            each.name: row[1]["reason"] for each, row in zip(attacks, found, strict=True) if row[1]["reason"]
        }
        yield from (
            Small(f"{name} cannot drop the plain fighter: {reason}.") for name, reason in stuck.items()
        )

    def _defenses(self) -> Iterator[Piece]:
        character, plain, rows, lasts = self.character, Character.balanced(self.level), [], {}
        for words, fields in _THREATS.values():
            foe = plain.replace(attacks=[Attack(**fields)])
            own, other = (self._best(target, foe, False) for target in (character, plain))
            mine, usual, harmed = own["exact"], other["exact"], own["affected"]
            rows.append(
                [
                    words[0].upper() + words[1:],
                    percent(harmed, 0),
                    _attacks_needed(mine),
                    _attacks_needed(usual),
                ]
            )
            lasts[words] = mine / usual if usual < math.inf else math.inf
        weakest = min(lasts, key=lasts.__getitem__)
        yield Section("Weak defenses")
        if lasts[weakest] < 0.95:
            yield Callout(
                "The weak spot",
                f"Against {weakest}, {character.name} lasts {percent(lasts[weakest], 0)} as long as "
                f"a plain PL {self.level} fighter.",
                warning=True,
            )
        else:
            yield (
                f"{character.name} lasts about as long as a plain PL {self.level} fighter, or longer, "
                "against each of these."
            )
        yield Table(
            [f"a PL {self.level} foe with", "one attack does harm", "attacks to drop", "for a plain fighter"],
            rows,
        )
        yield from map(Small, dict.fromkeys(self._rule_notes))

    def _level(self) -> Iterator[Piece]:
        yield Section("Effective power level")
        yield (
            "The effective PL is that of the plain fighter, with every trait at its PL, who is an even "
            f"match in a duel. {self._effective.advice}"
        )
        yield duels(self._effective)
        yield from map(Small, self._effective.notes)

    def _next_points(self) -> Iterator[Piece]:
        yield Section("The best next points")
        if not self.character.attacks:
            yield f"Upgrades are measured in a duel, which {self.character.name} needs an attack to win."
            return
        level = max(round(self._effective.pl), 1) if self._effective.reached else self.level
        foe = Character.balanced(level, attacks=[Attack(name="Strike"), Attack(name="Shot", range="ranged")])
        found = upgrades(duel(self.character, foe, None, self.rules), **self.run)
        yield (
            f"Measured in a duel with a plain PL {level} fighter, who has a close and a ranged attack. "
            f"{found.advice}"
        )
        if found._frame["within_noise"].all():
            return
        yield found._rows(_UPGRADES)
        yield Small(
            "Gains are in percentage points of the chance to win, and costs in character points. "
            "This foe has only Damage, so weigh Fortitude and Will by the weak defenses above."
        )


def character_report(characters: Sequence[Character], rules: Rules, run: dict[str, Any]) -> Document:
    pieces: list[Piece] = []
    for at, each in enumerate(tracked(characters, len(characters), "Working out the report")):
        own = CharacterReport(each, rules, run).pieces()
        if len(characters) > 1:
            own = [Heading(piece.title) if isinstance(piece, Section) else piece for piece in own]
        pieces += [Section(each.name if len(characters) > 1 else "The sheet", new_page=at > 0), *own]
    trials = f"{run['trials']:,} for each duel. Skills, attacks and defenses are exact."
    assumed = [
        "Duels use typical tactics unless the sheet gives others, and only the hero points that it states.",
        *ASSUMPTIONS,
    ]
    title = (
        in_words([each.name for each in characters])
        if len(characters) < 4
        else f"{len(characters)} characters"
    )
    level = f"PL {characters[0].pl} · " * (len(characters) == 1)
    return Document(
        "Character report",
        title,
        level + rules_words(rules),
        pieces + method(trials, run["seed"], rules_words(rules), assumed),
    )
