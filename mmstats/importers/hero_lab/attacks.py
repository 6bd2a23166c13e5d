"""Hero Lab's attack list, which gives a bonus and a DC but no effect, range or resistance."""

import re
from dataclasses import replace

from mmstats.errors import at
from mmstats.importers.common import distances, effects
from mmstats.importers.common.gear import left_out
from mmstats.importers.common.limits import limit_of
from mmstats.importers.common.other_programs import integer, is_attack
from mmstats.importers.common.phrases import items, pattern
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.importers.common.usage import without_usage
from mmstats.importers.hero_lab.equipment import FOR_EVERYONE, book_weapon, from_book
from mmstats.importers.hero_lab.modifiers import for_attack
from mmstats.importers.hero_lab.nodes import NONE, Node, label_and_effect, reach
from mmstats.importers.hero_lab.powers import Powers
from mmstats.rules.effects import base_dc
from mmstats.rules.options import Rules

_SHAPE = pattern(r"(?:(?:burst|cone|cloud|cylinder|line|shapeable|explosion|area)\b ?){1,2}(\d{1,2})?")


def read_attacks(draft: Draft, character: Node, powers: Powers) -> None:
    for attack in character.all("attacks/attack"):
        name = attack["name"]
        source = attack.quoted("name", "attack", "dc", "crit", "range", "special", "descriptor")
        # A power that is listed here but harms no one, such as Healing, is dealt with as a power.
        if name in powers.linked or (name in powers.named and not any(map(is_attack, powers.named[name]))):
            continue
        label, effect = label_and_effect(name)
        if not label:
            label = re.sub(r" \d+$", "", effect)[:80] or "Attack"
            effect = effect if re.search(r" \d+$", effect) and not book_weapon(effect) else ""
        line = Line(label, None, effect, rank_from_dc=True, source=source)
        with at(label):
            draft.lines += [line] * _fill(line, attack, draft, powers)
    for name, found in powers.named.items():
        own = (replace(each, text=without_usage(each.text)) for each in found if is_attack(each))
        limited = any(limit_of(each) and not each.equipment for each in own)
        if limited and name not in powers.attacks | powers.linked:
            draft.notes.append(
                f"{name[:80]} has a limit and is not in the attack list, so it may be left off."
            )
    if powers.of_strength and not any(line.name.lower() == "unarmed" for line in draft.lines):
        draft.not_modelled.append(f"Strength: {', '.join(powers.of_strength)}")


def _fill(line: Line, attack: Node, draft: Draft, powers: Powers) -> bool:
    """Whether the entry is an attack that can be used."""
    name, natural = line.name, line.name.lower() in FOR_EVERYONE
    dc = None if attack["dc"] in NONE else integer("the DC", attack["dc"].split()[-1])
    if attack["attack"] not in NONE:
        line.bonus = integer("the attack bonus", attack["attack"])
    if attack["crit"] not in NONE:
        lowest = integer("the critical range", attack["crit"].split("-")[0])
        line.known["improved_critical"] = max(20 - lowest, 0)
    power = next((each for each in draft.powers if each.title == name and is_attack(each)), None)
    book = "" if line.text or power else book_weapon(name)
    if line.text and not power and attack["name"] not in powers.named:
        draft.notes.append(f"{name} has no power of its name, so its modifiers are not known.")
    special = [each for each in items(attack["special"]) if not effects.mentions(each)]
    line.text = book or line.text or ", ".join(filter(effects.mentions, items(attack["special"])))
    if book:
        line.known["power"] = False
        draft.not_modelled += [f"{name}: {left_out(book)}"] * bool(left_out(book) and not special)
    found = effects.mentions(line.text or (power.text if power else ""))
    resisted = effects.as_defense(attack["dc"].rpartition(" ")[0].lower())
    if book and not found:
        draft.powers += from_book(name, book)
        return False
    if not (found or line.text or natural) and resisted in (None, "toughness"):
        if dc is not None and dc < _damage_dc(min(draft.strength or 0, 0)):
            draft.unread.append(f"{name}, an attack with no effect and a DC of {dc}, too low for Damage")
            return False
        draft.notes.append(f"{name} names no effect, so Damage is assumed.")
    effect = found[0].effect if found else "damage"
    if dc is not None:
        _compare_dc(draft, line, dc, effect, found[0].rank if found else None, power.text if power else "")
    rank = None if dc is None else dc - base_dc(effect if effect == "damage" else "", Rules())
    words = [line.text, reach(attack), *_special(draft, name, effect, rank, special)]
    words += powers.of_strength * (name.lower() == "unarmed")
    words += _descriptors(line, [*items(attack["descriptor"], ",/"), *powers.descriptors.get(name, [])])
    words += [f"(DC {resisted} {dc})" if resisted else f"(DC {dc})"] * (dc is not None)
    line.text = ", ".join(filter(None, words))
    return True


def _damage_dc(rank: int) -> int:
    return int(base_dc("damage", Rules())) + rank


def _compare_dc(draft: Draft, line: Line, dc: int, effect: str, rank: int | None, power: str) -> None:
    bare = line.name.lower() in FOR_EVERYONE[1:]
    if bare or effects.STRENGTH_BASED.search(f"{line.text} {power}"):
        rank = None if draft.strength is None else draft.strength + (rank or 0)
    if rank is None or effect == "move object":
        return
    expected = _damage_dc(rank) if effect == "damage" else base_dc("", Rules()) + rank
    if dc != expected:
        draft.disagreements.append(
            f"{line.name} has DC {dc}, which is used, where rank {rank} would give {expected}"
        )


def _special(draft: Draft, name: str, effect: str, rank: int | None, pieces: list[str]) -> list[str]:
    """What a weapon does besides its effect."""
    words = []
    for piece in pieces:
        shape = _SHAPE.match(piece)
        if shape and shape[1] and distances.MOST_SIZES < int(shape[1]) != rank:
            draft.not_modelled.append(f"{name}: {piece} around its target")
        else:
            words.append(f"Area {piece}" if shape and not effects.is_area(piece) else piece)
    return for_attack(draft, name, effect, words)


def _descriptors(line: Line, written: list[str]) -> list[str]:
    """The words of those that the attack will know. Others are kept too, since an Immunity may name them."""
    written = [re.sub(r"(?i)\bbludgeon\b", "bludgeoning", part) for each in written for part in items(each)]
    if others := [each.lower()[:40] for each in written if not effects.descriptors(each)]:
        usual = effects.descriptors(" ".join([line.text, *written]))
        line.known["descriptors"] = list(dict.fromkeys(usual + others))[:20]
    return [each for each in written if effects.descriptors(each)]
