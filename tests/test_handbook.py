"""The handbook, read back from its PDF and checked against the engine."""

import re
from typing import NamedTuple

import pytest
from pypdf import PdfReader

import mmstats as mm
from mmstats.parallel.progress import listening

TRIALS, SEED = 400, 3
HOUSE = mm.Rules(
    die="3d6",
    fumble_to="none",
    critical_success="none",
    critical_bonus=3,
    damage_dc=14,
    miss_by_five_is_two_degrees=True,
    damage_track="bruise / 2 bruises / bruise+staggered / incapacitated",
)
SETTINGS = {"book": (10, mm.Rules(), "a4"), "house": (4, HOUSE, "letter")}


class Handbook(NamedTuple):
    pl: int
    rules: mm.Rules
    pages: list[str]
    starts: dict[str, int]
    progress: list[tuple[str, float]]
    size: int

    def page(self, title):
        return self.pages[next(page for name, page in self.starts.items() if title in name)]

    def exact(self, function, **arguments):
        return function(**arguments, rules=self.rules, trials=0)

    def equals(self, function, **changes):
        numbers = dict.fromkeys(("bonus", "rank", "defense", "resistance"), self.pl)
        return self.exact(function, **numbers | changes)


@pytest.fixture(scope="module", params=SETTINGS)
def book(request, tmp_path_factory):
    pl, rules, paper = SETTINGS[request.param]
    path, progress = tmp_path_factory.mktemp("handbook") / "handbook.pdf", []
    with listening(lambda *told: progress.append(told)):
        mm.report(path, pl=pl, rules=rules, paper=paper, trials=TRIALS, seed=SEED)
    reader = PdfReader(path)
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    starts = {
        each.title: reader.get_destination_page_number(each)
        for each in reader.outline
        if not isinstance(each, list)
    }
    return Handbook(pl, rules, pages, starts, progress, path.stat().st_size)


def figures(pattern, text):
    """The numbers that stand where the pattern has a #."""
    found = re.search(re.escape(pattern).replace(r"\#", r"[<>]?([\d.]*\d)"), text)
    assert found, f"{pattern!r} is not in {text!r}"
    return [float(each) for each in found.groups()]


def percents(*chances, within=0.051):
    return pytest.approx([100 * each for each in chances], abs=within)


def test_every_topic_has_a_bookmark_and_a_line_in_the_contents(book):
    topics = "% rule/DC against/Degrees/Routine/Circumstance/Hero points/Opposed/Team/fumbles/Damage/Minions"
    for topic in [*topics.split("/"), "Trade-offs", "Villain PL", "Method", "screen"]:
        assert topic in book.pages[0]
        assert topic in book.page(topic)


def test_no_chapter_spills_over_and_the_screen_is_the_last_page(book):
    assert set(book.starts.values()) == set(range(1, len(book.pages)))
    assert book.page("screen") == book.pages[-1]
    assert list(book.starts.values()).count(len(book.pages) - 1) == 1


def test_it_is_small_and_shows_progress(book):
    shares = [share for label, share in book.progress if "handbook" in label]
    assert (shares[0], shares[-1]) == (0, 1)
    assert book.size < 1_000_000


def test_the_even_check_and_its_rolled_dice(book):
    rolled = mm.check(bonus=book.pl, dc=book.pl + 10, rules=book.rules, seed=SEED).success
    assert ("The 62.5% rule" if book.rules == HOUSE else "The 55% rule") in book.starts
    found = figures("They succeeded #% of the time", book.pages[1])
    assert found == percents(rolled.simulated, within=0.0051)


def test_degrees(book):
    asked = (book.exact(mm.check, bonus=0, dc=10, aim=aim).aim_reached for aim in (2, 3))
    assert figures("two come #% and three #%", book.page("Degrees")) == percents(*asked)


def test_hero_points(book):
    gap, *found = figures("DC # above the bonus, where it turns #% into #%", book.page("Hero points"))
    asked = (book.exact(mm.check, bonus=0, dc=int(gap), hero_point=point).success for point in (False, True))
    assert found == percents(*asked)


def test_opposed_and_team_checks(book):
    opposed = book.exact(mm.opposed, bonus=5, against=0).success
    team = book.exact(mm.team_check, bonus=0, dc=15, helpers=[0] * 4).success
    assert figures("A lead of 5 wins #%", book.page("Opposed")) == percents(opposed)
    assert figures("four at +0 make it #%", book.page("Team")) == percents(team)


def test_attacks_damage_and_minions(book):
    even, minion = book.equals(mm.attack), book.equals(mm.attack, minion=True)
    found = figures("#% of attacks hit, #% are criticals and #% are fumbles", book.page("fumbles"))
    assert found == percents(even.hit, even.critical, even.fumble)
    assert figures("#% of attacks do some harm", book.page("Damage")) == percents(even.affected)
    assert figures("own PL #% of the time", book.page("Minions")) == percents(minion.dropped)
    mean = float(book.equals(mm.attacks_to_drop).mean)
    assert figures("drop an equal is #", book.page("target lasts")) == pytest.approx([mean], abs=0.051)


def test_the_best_trade_off_wins_as_often_as_it_says(book):
    pattern = "has attack +#, rank #, defense # and Toughness #, at #%"
    *traits, won = figures(pattern, book.page("Trade-offs"))
    bonus, rank, defense, toughness = map(int, traits)
    attacks = [mm.Attack(bonus=bonus, rank=rank)]
    hero = mm.Character(
        pl=book.pl, attacks=attacks, dodge=defense, parry=defense, toughness=toughness, hero_points=0
    )
    duel = mm.Encounter(heroes=[hero], villains=[mm.Character.balanced(book.pl)], rules=book.rules)
    assert [won] == percents(mm.fight(duel, trials=0).win)
    assert won > 50


def test_the_villain_for_four_heroes_is_in_its_chapter_and_on_the_screen(book):
    (pl,) = map(int, figures("PL # villain for 4 heroes", book.pages[0]))
    sides = {"heroes": mm.lineup(f"4 x pl{book.pl}"), "villains": mm.lineup(f"pl{pl}")}
    fight = mm.fight(mm.Encounter(**sides, rules=book.rules), trials=TRIALS, seed=SEED)
    for title in ("Villain PL", "screen"):
        assert f"4 {pl} {fight.win:.1%} {fight.mean_rounds:.1f}" in book.page(title)


def test_the_words_follow_the_rules(book):
    text, house = " ".join(book.pages), book.rules == HOUSE
    by_the_book = ["a d20 plus", "natural 1 is a fumble", "one degree better", "by 1 to 5", "raised by 10"]
    changed = ["3d6 plus", "no fumbles", "natural 16 or more", "by 1 to 4", "14 plus the rank", "2 bruises"]
    assert [words in text for words in by_the_book] == [not house] * len(by_the_book)
    assert [words in text for words in changed] == [house] * len(changed)
    assert f"{TRIALS} fights" in book.page("Method")
    assert f"Seed: {SEED}" in book.page("Method")


def test_each_custom_rule_is_applied_where_it_can_be_and_a_table_says_so(tmp_path):
    custom = [
        {"name": "Keen #[x]", "changes": "attack", "to": "value + 2"},
        {"name": "Rising", "changes": "rank", "to": "round"},
        {"name": "Twice", "changes": "turns", "to": "2", "who": "Sexton"},
    ]
    path = mm.report(tmp_path / "own.pdf", pl=4, rules=mm.Rules(custom=custom), trials=50, seed=SEED)
    text = " ".join(word for page in PdfReader(path).pages for word in page.extract_text().split())
    assert "Between equals 65% of attacks hit" in text
    assert "Keen #[x] (attack = value + 2) to attacks and fights" in text
    assert "Rising (rank = round) in whole fights only" in text
    assert "Twice (turns = 2 for Sexton) left out" in text
