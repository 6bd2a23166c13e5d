"""The rules again, as plain loops over faces with exact fractions. Shares no code with mmstats.

Functions take the product's argument names, and `rules` as a dict of the fields that are changed.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil, lcm
from types import SimpleNamespace

HALF = Fraction(1, 2)
RARE = {"d20": (20, 1), "2d10": (18, 4), "3d6": (16, 5), "mid3d20": (18, 3)}
BOOK = {
    "die": "d20",
    "critical_success": "all",
    "miss_by_five_is_two_degrees": False,
    "raised_reroll_is_natural": False,
    "critical_beats_impervious": False,
    "critical_bonus": 5,
    "damage_dc": 15,
    "full_impervious": False,
    "damage_track": ((1, "none"), (1, "dazed"), (1, "staggered"), (0, "incapacitated")),
    "bruises_apply_to": "damage",
    "margin_bonus": 0,
    "evasion_negates": False,
    "custom": (),
}
OBSTRUCTION = {"none": 0, "partial": 2, "total": 5}
AFFLICTED = ["resisted", "first degree", "second degree", "third degree"]
DOWN = ("incapacitated", "third degree")


class Options(SimpleNamespace):
    """Whatever is not given is 0."""

    def __getattr__(self, name):
        if not name.startswith("_"):
            setattr(Options, name, 0)  # It is found far sooner there.
        return 0


def table_rules(changes):
    rules = BOOK | (changes or {})
    top, bottom = RARE[rules["die"]]
    return SimpleNamespace(**{"critical_from": top, "fumble_to": bottom} | rules)


@cache
def compiled(formula):
    return compile(formula, "rule", "eval")


def ruled(rules, changes, value, o, left, **told):
    """A number after the custom rules, which Python itself reads, and the uses that are then `left`."""
    if not rules.custom:
        return value, left
    left, theirs = list(left), changes not in ("attack", "rank")
    for place, rule in enumerate(rules.custom):
        if rule["changes"] == changes and left[place] != 0:
            words = {"value": value, "has": lambda word: word == o.effect, **told}
            words["minion"] = o.minion if theirs else o.attacker_minion
            words |= {"bruises": lambda: o.bruises, "staggered": lambda: o.staggered} if theirs else {}
            new = max(
                min(int(eval(compiled(rule["to"]), words)), 1000),
                0 if changes in ("degrees", "bruises") else -1000,
            )
            if new != value and left[place]:
                left[place] -= 1
            value = new
    return value, tuple(left)


@cache
def faces(die):
    count, sides = {"d20": (1, 20), "2d10": (2, 10), "3d6": (3, 6), "mid3d20": (3, 20)}[die]
    throws = product(range(1, sides + 1), repeat=count)
    seen = Counter(sorted(throw)[1] if die == "mid3d20" else sum(throw) for throw in throws)
    return {face: Fraction(times, sides**count) for face, times in seen.items()}


def rerolls(rules):
    """(result, natural, chance) for a hero point's reroll."""
    if rules.die == "d20":
        low = [(face + 10, rules.raised_reroll_is_natural, Fraction(1, 20)) for face in range(1, 11)]
        return low + [(face, True, Fraction(1, 20)) for face in range(11, 21)]
    high = {face: p for face, p in faces(rules.die).items() if face >= 11}
    total = sum(high.values())
    return [(face, True, p / total) for face, p in high.items()]


def gather(pairs):
    """The sum for each key. Numerators over one denominator are added first, which spares reducing each."""
    parts = defaultdict(lambda: defaultdict(int))
    for key, p in pairs:
        parts[key][p.denominator] += p.numerator
    return {key: _summed(each) for key, each in parts.items()}


def _summed(numerators):
    common = lcm(*numerators)
    return Fraction(sum(top * (common // bottom) for bottom, top in numerators.items()), common)


def chance(distribution, event):
    return sum(p for key, p in distribution.items() if event(key))


def degree(margin, rules=None, lifted=False):
    if margin >= 0:
        found = 1 + margin // 5
    elif rules and rules.miss_by_five_is_two_degrees:
        found = -(1 + -margin // 5)
    else:
        found = -ceil(-margin / 5)
    if lifted:
        return 1 if found == -1 else found + 1
    return found


def lifts(result, natural, rules, resisting=False):
    allowed = ["all"] if resisting else ["all", "skills"]
    return natural and result >= rules.critical_from and rules.critical_success in allowed


def play(grade, enough, rules, options, routine_grade=None):
    """{(grade kept, point spent): chance}."""
    if options.routine and enough(taken := routine_grade or grade(10, False)):
        return {(taken, False): Fraction(1)}
    if options.ultimate_effort:
        return {(grade(max(faces(rules.die)), False), True): Fraction(1)}
    kept = first = gather((grade(face, True), p) for face, p in faces(rules.die).items())
    if options.second_chance:
        kept = gather((a if a > 0 else max(a, b), p * q) for a, p in first.items() for b, q in first.items())
    if not (options.hero_point or options.luck):
        return {(a, False): p for a, p in kept.items()}
    again = gather((grade(result, natural), p) for result, natural, p in rerolls(rules))
    found = []
    for a, p in kept.items():
        found += [((a, False), p)] if enough(a) else [((max(a, b), True), p * q) for b, q in again.items()]
    return gather(found)


def circumstance(options):
    modifier = options.modifier
    if not options.extra_effort or modifier >= 5:
        return modifier
    return modifier + 3 if modifier < -5 else min(rung for rung in (-2, 0, 2, 5) if rung > modifier)


def check(bonus, dc, rules=None, aim=1, **options):
    """{(degree, point spent): chance}."""
    rules, options = table_rules(rules), Options(**options)

    def grade(result, natural):
        lifted = lifts(result, natural, rules, options.resistance_check)
        return degree(result + bonus + circumstance(options) - dc, rules, lifted)

    return play(grade, lambda found: found >= aim, rules, options)


def opposed(bonus, against, rules=None, aim=1, routine_opposition=False, comparison=False, **options):
    if routine_opposition:
        return check(bonus, 10 + against, rules, aim, **options)
    rules, options = table_rules(rules), Options(**options)
    bonus += circumstance(options)
    ties = {True: HALF, False: HALF} if bonus == against else {bonus > against: Fraction(1)}
    if comparison:
        return {(1 if won else -1, False): p for won, p in ties.items()}
    found = []
    for (rival, p), (takes_tie, q) in product(faces(rules.die).items(), ties.items()):

        def grade(result, natural, dc=rival + against, takes_tie=takes_tie):
            margin, lifted = result + bonus - dc, lifts(result, natural, rules)
            if margin > 0 or (margin == 0 and takes_tie):
                return degree(margin, rules, lifted)
            return min(degree(margin, rules, lifted), -1)

        found += [(key, p * q * r) for key, r in play(grade, lambda d: d >= aim, rules, options).items()]
    return gather(found)


def team_check(bonus, dc, helpers, rules=None, **options):
    sums = {0: Fraction(1)}
    for helper in helpers:
        rolled = check(helper, 10, rules)
        sums = gather((total + d, p * q) for total, p in sums.items() for (d, _), q in rolled.items())
    helps = gather((5 if s >= 3 else 2 if s >= 1 else 0 if s >= -1 else -2, p) for s, p in sums.items())
    return gather(
        (key, p * q) for h, p in helps.items() for key, q in check(bonus + h, dc, rules, **options).items()
    )


def challenge(bonus, dc, successes, failures=3, count="degrees", hero_point=False, **options):
    """The chance of winning, and the mean number of checks."""
    rolls = {point: check(bonus, dc, hero_point=point, **options) for point in (False, True)}

    @cache
    def onward(won, lost, point):
        if won >= successes or lost >= failures:
            return int(won >= successes), 0
        win, length = 0, 1
        for (d, spent), p in rolls[point].items():
            size = abs(d) if count == "degrees" else 1
            w, n = onward(won + size * (d > 0), lost + size * (d < 0), point and not spent)
            win, length = win + p * w, length + p * n
        return win, length

    return onward(0, 0, hero_point)


def initiative(bonus, against, rules=None, **traits):
    first = 0
    for (a, p), (b, q) in product(faces(table_rules(rules).die).items(), repeat=2):
        own, rival = (
            [total, *(traits.get(side + name, 0) for name in ("dodge", "agility", "awareness"))]
            for total, side in ((a + bonus, ""), (b + against, "against_"))
        )
        first += p * q * (HALF if own == rival else own > rival)
    return first


def _active_defense(o):
    return min(o.defense, 0 if o.defenseless else ceil(o.defense / 2) if o.vulnerable else o.defense)


def _landings(o, rules, left):
    """{(how it lands, rank, DC bonus, point spent, degrees, natural die, uses left): chance}."""
    unseen = o.range == "perception" and o.concealment == "total"
    if unseen or (o.distance and o.distance > 100 * o.rank):
        return {("miss", 0, 0, False, 0, 0, left): Fraction(1)}
    if o.range == "perception" or o.area:
        rank, left = ruled(rules, "rank", o.rank, o, left, hit_by=1, natural=0)
        if o.range == "perception":
            return {("hit", rank, 0, False, 1, 0, left): Fraction(1)}
        return gather(_dodges(o, rules, rank, left))
    bonus = o.bonus + circumstance(o) - o.power_attack + o.accurate_attack
    bonus -= OBSTRUCTION[o.cover or "none"] + OBSTRUCTION[o.concealment or "none"]
    bonus -= 5 if o.distance > 50 * max(o.rank, 0) else 2 if o.distance > 25 * max(o.rank, 0) else 0
    bonus -= o.targets if o.targets > 1 else 0
    if o.prone:
        bonus += -5 if o.range == "ranged" or "distance" in vars(o) else 5
    bonus, left = ruled(rules, "attack", bonus, o, left)
    defense, left = ruled(rules, "defense", _active_defense(o), o, left)
    dc = 10 + defense

    def grade(result, natural, rolled=True):
        reaches = result + bonus >= dc
        if natural and result <= rules.fumble_to:
            return 0, 0, 0
        if not reaches and not (natural and result >= rules.critical_from):
            return 1, 0, 0
        critical = reaches and natural and result >= rules.critical_from - o.improved_critical
        critical = (critical or (o.defenseless and rolled)) and (o.minion or not o.attacker_minion)
        shown = result if natural and rules.custom else 0
        return 3 if critical else 2, degree(result + bonus - dc) if reaches else 1, shown

    found = []
    rolled = play(grade, lambda g: g[0] >= 2, rules, o, grade(10, 0, 0))
    for ((kind, degrees, shown), spent), p in rolled.items():
        extra = rules.margin_bonus * max(degrees - 1, 0)
        if o.multiattack and o.targets <= 1:
            extra += 5 if degrees >= 3 else 2 if degrees == 2 else 0
        rank, after = o.rank + o.power_attack - o.accurate_attack, left
        if kind == 2 or (kind == 3 and o.critical != "alternate"):
            rank, after = ruled(rules, "rank", rank, o, left, hit_by=degrees, natural=shown)
        lands = ["fumble", "miss", "hit", "critical"][kind]
        found.append(((lands, rank, extra, spent, degrees, shown, after), p))
    return gather(found)


def _dodges(o, rules, rank, left):
    dodge = _active_defense(o) + [0, 2, 5][o.evasion] + OBSTRUCTION[o.cover or "none"]
    dodge -= o.bruises if rules.bruises_apply_to == "all" else 0
    dodge, left = ruled(rules, "resistance", dodge, o, left, hit_by=1)
    for face, p in faces(rules.die).items():
        if degree(face + dodge - 10 - rank, rules, lifts(face, True, rules, True)) < 0:
            yield ("hit", rank, 0, False, 1, 0, left), p
        elif o.evasion and rules.evasion_negates:
            yield ("miss", 0, 0, False, 0, 0, left), p
        else:
            yield ("hit", min(rank, max(1, rank // 2)), 0, False, 1, 0, left), p


def _suffers(o, rules, rank, failure, points):
    """The outcome of failing by this many degrees and points, and the bruises that come with it."""
    if not failure:
        return "resisted", 0
    if o.effect == "affliction":
        worst = 3 - o.limited_degree
        return AFFLICTED[worst if o.minion else min(failure, worst)], 0
    if o.effect == "weaken":
        lost = rank if o.minion else min(points, rank)
        return "resisted" if lost <= 0 else "1 point" if lost == 1 else f"{lost:,} points", 0
    bruises, condition = rules.damage_track[min(failure, len(rules.damage_track)) - 1]
    if o.minion or (condition == "staggered" and o.staggered):
        return "incapacitated", bruises
    return condition if condition != "none" else "bruised" if bruises else "resisted", bruises


def _ruled_harm(o, rules, rank, failure, points, left, **told):
    """The degrees of failure, points, outcome, bruises and uses left, after the custom rules."""
    now, left = ruled(rules, "degrees", failure, o, left, **told)
    points = max(points + 5 * (now - failure), 1) if now and o.effect == "weaken" else 0
    outcome, bruises = _suffers(o, rules, rank, now, points)
    if any(rule["changes"] in ("degrees", "bruises") for rule in rules.custom):
        bruises, left = ruled(rules, "bruises", 0 if o.minion else bruises, o, left, **told)
        if o.effect == "damage" and outcome in ("resisted", "bruised"):
            outcome = "bruised" if bruises else "resisted"
    return now, points, outcome, bruises, left


def _resists(o, rules, rank, extra, critical, worth_a_point, hit_by, left):
    """{(outcome, bruises, uses left, point spent): chance}."""
    tested = rank + (rules.critical_bonus if critical and rules.critical_beats_impervious else 0)
    if o.impervious and tested <= (o.impervious if rules.full_impervious else ceil(o.impervious / 2)):
        if not o.penetrating:
            return {("resisted", 0, left, False): Fraction(1)}
        rank = min(rank, o.penetrating)
    if critical and o.minion:
        harm = _ruled_harm(o, rules, rank, 4, 20, left, hit_by=hit_by, natural=0, missed_by=20)
        return {(*harm[2:], False): Fraction(1)}
    dc = (rules.damage_dc if o.effect == "damage" else 10) + rank + extra + rules.critical_bonus * critical
    bonus = o.resistance - (o.bruises if o.effect == "damage" or rules.bruises_apply_to == "all" else 0)
    bonus, left = ruled(rules, "resistance", bonus, o, left, hit_by=hit_by)

    def grade(result, natural):
        lifted = lifts(result, natural, rules, True)
        failure = max(-degree(result + bonus - dc, rules, lifted), 0)
        short = max(dc - result - bonus - 5 * lifted, 1) if failure else 0
        told = {"hit_by": hit_by, "natural": result * natural, "missed_by": max(dc - result - bonus, 0)}
        failure, points, *harm = _ruled_harm(o, rules, rank, failure, short, left, **told)
        # Of two rolls the milder is kept, and then the higher.
        tie = (-harm[1], result, bool(natural)) if rules.custom else ()
        return -points, -failure, tie, tuple(harm)

    def enough(found):
        return not found[1] or not worth_a_point(found[1], found[3][0])

    rolled = play(grade, enough, rules, Options(hero_point=o.target_hero_point))
    return gather(((*found[3], spent), p) for (found, spent), p in rolled.items())


def attack(rules=None, effect="damage", target_aim=1, worth_a_point=None, left=None, **options):
    """{(how it lands, outcome, second outcome, bruises, point spent, target's, rank, uses left): chance}."""
    rules, o = table_rules(rules), Options(effect=effect, **options)
    worth_a_point = worth_a_point or (lambda d, _: d < target_aim)
    found, use = [], o.critical or "increased"
    resists = cache(lambda *blow: _resists(o, rules, *blow))
    left = left or tuple(rule.get("uses") for rule in rules.custom)
    for (lands, rank, extra, spent, hit_by, shown, uses), p in _landings(o, rules, left).items():
        critical = lands == "critical"
        if lands in ("fumble", "miss"):
            first = {("miss", 0, uses, False): 1}
        elif critical and use == "alternate":
            first = {("alternate effect", 0, uses, False): 1}
        else:
            told = hit_by if any("hit_by" in rule["to"] for rule in rules.custom) else 0
            first = resists(rank, extra, critical and use == "increased", worth_a_point, told, uses)
        for (outcome, bruises, rest, target_spent), q in first.items():
            second = {("no critical", 0, rest, False): 1}
            if critical and use != "increased":
                after = Options(effect=o.critical_effect, resistance=o.critical_resistance, minion=o.minion)
                after.bruises, after.staggered = o.bruises + bruises, o.staggered or outcome == "staggered"
                after.attacker_minion = o.attacker_minion
                added, rest = ruled(rules, "rank", o.critical_rank, after, rest, hit_by=hit_by, natural=shown)
                second = _resists(after, rules, added, 0, False, worth_a_point, hit_by, rest)
            for (other, more, last, _), r in second.items():
                key = (lands, outcome, other, bruises + more, spent, target_spent, rank, last)
                found.append((key, p * q * r))
    return gather(found)


def _next_states(state, cumulative, options):
    bruises, staggered, level, point, target_point, added_rank, left = state
    now = {"bruises": bruises, "staggered": staggered, "hero_point": point, "target_hero_point": target_point}
    rules, o = table_rules(options.get("rules")), Options(**options)

    def total(outcome):
        added = AFFLICTED.index(outcome) if cumulative and outcome in AFFLICTED else 0
        return min(level + added, 3 - o.limited_degree)

    def falls(_, outcome):
        return outcome in DOWN or total(outcome) == 3

    own_rank = o.rank + o.power_attack - o.accurate_attack
    rolled = attack(worth_a_point=falls, left=left, **options | now)
    for (_, outcome, _, taken, spent, target_spent, rank, uses), p in rolled.items():
        if falls(0, outcome):
            yield "down", p
            continue
        hurt = (bruises + taken, staggered or outcome == "staggered")
        points = (point and not spent, target_point and not target_spent)
        if not total(outcome):
            yield (*hurt, 0, *points, 0, uses), p
            continue
        added = added_rank
        if outcome in AFFLICTED[1:] and any(rule["changes"] == "rank" for rule in rules.custom):
            added = rank - own_rank
        bonus = o.resistance - (hurt[0] if rules.bruises_apply_to == "all" else 0)
        after = Options(**options | {"bruises": hurt[0]})
        bonus, uses = ruled(rules, "resistance", bonus, after, uses, hit_by=1)
        recheck = check(bonus, 10 + own_rank + added, options.get("rules"), resistance_check=True)
        recovers = chance(recheck, lambda key: key[0] > 0)
        yield (*hurt, 0, *points, 0, uses), p * recovers
        yield (*hurt, total(outcome), *points, added, uses), p * (1 - recovers)


def _start(options):
    o = Options(**options)
    uses = tuple(rule.get("uses") for rule in table_rules(o.rules or None).custom)
    return o.bruises, bool(o.staggered), 0, bool(o.hero_point), bool(o.target_hero_point), 0, uses


def early_falls(steps, cumulative=False, **options):
    """The chance of falling to each of the first attacks, even where bruises can mount for ever."""
    moves, here = cache(lambda state: gather(_next_states(state, cumulative, options))), {_start(options): 1}
    for _ in range(steps):
        here = gather((to, p * q) for state, p in here.items() for to, q in moves(state).items() if q)
        yield here.pop("down", 0)


def attacks_to_drop(steps, cumulative=False, **options):
    """The mean, and the chance of falling to each of the first `steps` attacks. The target must fall."""
    start = _start(options)
    moves, waiting = {}, [start]
    while waiting:
        if (state := waiting.pop()) != "down" and state not in moves:
            moves[state] = {to: p for to, p in gather(_next_states(state, cumulative, options)).items() if p}
            waiting += moves[state]
    here, falls = {start: 1}, []
    for _ in range(steps):
        here = gather((to, p * q) for state, p in here.items() for to, q in moves[state].items())
        falls.append(here.pop("down", 0))
    # mean[state] = cost[state] + the sum of p * mean[to]: substitute the states away, most bruised first.
    cost = dict.fromkeys(moves, Fraction(1))
    for state in sorted(moves.keys() - {start}, reverse=True):
        row = moves.pop(state)
        leaves = 1 - row.pop(state, 0)
        for other, its in moves.items():
            if state in its:
                share = its.pop(state) / leaves
                cost[other] += share * cost[state]
                for to, p in row.items():
                    its[to] = its.get(to, 0) + share * p
    return cost[start] / (1 - moves[start].get(start, 0)), falls
