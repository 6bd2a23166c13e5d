"""What a fight's figures mean for the evening: the verdict, advice and warnings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mmstats.characters.attack_traits import parts_of
from mmstats.characters.encounters import Encounter
from mmstats.combat.setup.layouts import layout_of
from mmstats.combat.setup.repertoires import unused
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.display import percent
from mmstats.fights import scene_advice, scene_slips, stalemates
from mmstats.fights.field_obstacles import Gaps
from mmstats.fights.figures import FightFigures
from mmstats.fights.not_modelled import combatants
from mmstats.fights.scene_slips import some

VERDICTS = {"trivial": 0.98, "easy": 0.9, "fair": 0.65, "hard": 0.4, "dire": 0.1, "overwhelming": 0.0}
"""The least chance of winning that earns each word."""
_ADVICE = {
    "trivial": "Use it as a warm-up, or make the villains stronger or more numerous for a real contest.",
    "easy": "It suits an opening scene; for a climax, add a villain or a power level.",
    "fair": "Run it as it stands, with a plan for what a defeat means.",
    "hard": "Give the heroes a weakness to exploit or more hero points, unless a defeat suits the story.",
    "dire": "Expect a defeat: plan a capture or a retreat, or take a villain or a power level away.",
    "overwhelming": "Treat it as a scene to escape from, or weaken the villains a good deal.",
    "stalemate": "Give one side a way to put the other out, or another goal to fight for.",
}
_FAILING = ("hard", "dire", "overwhelming")
INEFFECTIVE, EARLY_FALL, BOSS_FALL, DRAGS, STALLS = 0.1, 0.25, 0.1, 12, 0.02
"""A warning is given under this share of attacks that harm; over these chances of a hero's falling in
two rounds and a boss's in one; over this many rounds on average; over this chance of a stalemate."""
SELDOM = 0.25
"""On a field, a warning is given under so many attacks a round."""
VAGUE = 0.1
"""A warning is given if the interval of the win chance is wider than this."""


def verdict_word(win: float, stalemate: float) -> str:
    return "stalemate" if stalemate >= 0.5 else next(word for word, least in VERDICTS.items() if win >= least)


def advice(result: FightFigures) -> str:
    return f"{_headline(result)} {counsel(result)}"


def _headline(result: FightFigures) -> str:
    undecided = result._undecided
    if undecided >= 0.5:
        return f"Neither side wins in {result.stalemate} of fights."
    cost = f", and at least one hero falls in {result.any_hero_falls}" * bool(
        result.trials and len(result.encounter.heroes) > 1
    )
    plain = "a stalemate" if undecided is result.stalemate else "one that nothing ends"
    counted = f", counting {plain} as {ROUND_LIMIT}" * (undecided > STALLS)
    length = f"A fight lasts {result.mean_rounds:.1f} rounds on average{counted}"
    return f"The heroes win {result.win} of fights{cost}. {length}."


def counsel(result: FightFigures) -> str:
    """The advice without its figures: why fights end as they do, and what to do about it."""
    word, undecided = verdict_word(result.win, result.stalemate), result._undecided
    told = (stalemates.reason(result) if undecided >= 0.5 else "") + scene_advice.division(result)
    # Advice about defeat is no use where the heroes mostly fail by getting nowhere.
    drawn = result.stalemate - undecided
    if undecided > max(result.loss * (word != "stalemate"), drawn, STALLS):
        remedy = _ADVICE["stalemate"]
    else:
        word = "stalemate" if drawn > result.loss and word in _FAILING else word
        remedy = scene_advice.remedy(result, word) or _ADVICE[word]
    return f"{told} {remedy}".lstrip()


def warnings(result: FightFigures) -> Iterator[str]:
    yield from scene_slips.warnings(result)
    yield from _fighter_warnings(result)
    undecided = result._undecided
    if STALLS < undecided < 0.5:
        told = f"The fight is still undecided after {ROUND_LIMIT} rounds {undecided} of the time."
        yield f"{told} {stalemates.standoff(result) or stalemates.reason(result)}"
    elif undecided < 0.5 and scene_slips.rounds_unplanned(result) > DRAGS:
        yield f"The fight drags: it lasts {result.mean_rounds:.1f} rounds on average."
    low, high = result.win.low, result.win.high
    if result.win.exact is None and low is not None and high is not None and high - low > VAGUE:
        span = f"{percent(low, 0)} to {percent(high, 0)}"
        yield f"Too few fights were played for a firm verdict: the chance of winning may be {span}."


def _harmless(result: FightFigures) -> Iterator[tuple[int, str]]:
    for place, (_, fighter) in enumerate(combatants(result.encounter)):
        own, hero = result._counts.fighters[place], not result.encounter._side_of(place)
        if not fighter.attacks:
            yield place, "no attack to make"
        elif not result._counts.can_harm[place] and not own["harms"]:
            yield place, "cannot hurt anyone"
        elif hero and not fighter.minion and own["harms"] < INEFFECTIVE * own["attacks"]:
            yield place, f"can hardly hurt anyone, with under {INEFFECTIVE:.0%} of attacks doing any harm"


def _kept_away(result: FightFigures) -> Iterator[tuple[int, str]]:
    """On a field, those who seldom attack because a foe keeps clear of them."""
    encounter = result.encounter
    if encounter.distance is None or not result.trials:
        return
    gaps, tallies = Gaps(layout_of(encounter)), result._counts.fighters
    places, ended = range(len(combatants(encounter))), result._counts.tally["rounds"].sum(axis=0)
    # In at least so many fights a fighter stands in a round that is played.
    gone = (tallies["downs"] + tallies["flights"]).cumsum(axis=1)
    rounds = (result._present - gone - (ended.cumsum() - ended))[:, 1:].clip(0).sum(axis=1)
    for place in places:
        foes = [at for at in places if encounter._side_of(at) != encounter._side_of(place)]
        foe = min(foes, key=lambda at: gone[at, -1])
        if tallies["attacks"][place] < SELDOM * rounds[place] and gaps.obstacle(place, foe):
            yield place, f"seldom gets to attack, since {encounter.names[foe]} keeps out of reach"


def _fighter_warnings(result: FightFigures) -> Iterator[str]:
    """A line for each kind of trouble, however many fighters have it."""
    encounter, tallies, trials = result.encounter, result._counts.fighters, result.trials
    bosses = [each.pl for each in encounter.villains if not each.minion]
    found, early, harmless = [], {}, dict(_harmless(result))
    excused = scene_slips.need_not_harm(result, set(harmless))
    harmless = dict(_kept_away(result)) | harmless
    for place, (name, fighter) in enumerate(combatants(encounter)):
        own, hero = tallies[place], not encounter._side_of(place)
        if place in harmless and place not in excused:
            found.append((name, harmless[place]))
        if not trials or fighter.minion:
            continue
        if hero and (share := own["first_falls"][:3].sum() / trials) > EARLY_FALL:
            early[name] = share
        is_boss = not hero and fighter.pl == max(bosses) and bosses.count(fighter.pl) == 1
        is_boss = is_boss and not scene_slips.is_meant_to_fall(encounter, place)
        if is_boss and (share := own["first_falls"][1] / trials) > BOSS_FALL:
            found.append(
                (name, f"the boss falls in round one in {percent(share, 0, sampled=True)} of fights")
            )
    yield from (f"{each}." for each in by_trait(found))
    if early:
        shares = [percent(pick(early.values()), 0, sampled=True) for pick in (min, max)]
        span = " to ".join(dict.fromkeys(shares))
        yield f"{some(list(early))}: {'each ' * (len(early) > 1)}out within two rounds in {span} of fights."


def by_trait(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """A line for each fighter's texts. Fighters with the same texts share one."""
    texts, sharing = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for name, text in pairs:
        texts[name].append(text)
    for name, own in texts.items():
        sharing["; ".join(own)].append(name)
    return [f"{some(names)}: {text}" for text, names in sharing.items()]


def notes(encounter: Encounter) -> list[str]:
    """What the sheets say should be checked, and what the tactics leave idle."""
    idle = [
        (name, ", ".join(traits))
        for name, traits in zip(encounter.names, unused(encounter), strict=True)
        if traits
    ]
    told = [
        (name, note.rstrip("."))
        for name, fighter in zip(encounter.names, encounter.fighters, strict=True)
        for note in fighter.notes
    ]
    lines = [f"{line}." for line in by_trait(told)]
    lines += [f"Not used with these tactics and hero points. {'. '.join(by_trait(idle))}."] * bool(idle)
    return [*scene_slips.notes(encounter), *lines, *ability_notes(encounter)]


def ability_notes(encounter: Encounter) -> list[str]:
    """Who has no abilities, if this fight could ask for them."""
    fighters = list(enumerate(combatants(encounter)))
    maneuvers = any(
        encounter._tactics_of(place).actions == "all"
        or each.advantage("Fast Grab")
        or not all(map(parts_of, each.attacks))
        for place, (_, each) in fighters
    )
    bare = [name for _, (name, fighter) in fighters if not fighter.is_built]
    if not (maneuvers and bare):
        return []
    usual = "Athletics counts as the PL, and Insight as half of it"
    return [f"{some(bare)}: no abilities are given, so against grabs, feints and the like {usual}."]
