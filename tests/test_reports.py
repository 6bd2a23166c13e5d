"""PDF reports, read back and held to the engine's figures."""

import pytest
from pypdf import PdfReader

import mmstats as mm
from mmstats.parallel.progress import listening

C = mm.Character
RUN = {"trials": 300, "seed": 1}
NAMES = ['#panic("no")', "$\\frac{$", "*Zoë*_@x"]
BANK = mm.Encounter(
    name="Bank job",
    heroes=[C.balanced(10, name=NAMES[0]), C.balanced(9, name=NAMES[1])],
    villains=[C.balanced(9, name=NAMES[2]), *mm.lineup("3 x pl4 minion")],
    rules=mm.Rules(damage_dc=16),
)


def squeezed(text):
    return "".join(text.split())


class Pdf:
    """`in` ignores spacing, which a PDF does not keep."""

    def __init__(self, path):
        self.reader = PdfReader(path)
        self.pages = [squeezed(page.extract_text()) for page in self.reader.pages]
        self.bookmarks = [each.title for each in self.reader.outline if not isinstance(each, list)]

    def __contains__(self, text):
        return squeezed(text) in "".join(self.pages)

    def on_page_one(self, text):
        return squeezed(text) in self.pages[0]

    def after(self, text):
        return "".join(self.pages).partition(squeezed(text))[2]

    @property
    def size(self):
        box = self.reader.pages[0].mediabox
        return round(box.width), round(box.height)


@pytest.fixture
def report(tmp_path):
    return lambda subject, **given: Pdf(mm.report(subject, tmp_path / "report.pdf", **given))


@pytest.fixture
def mmstats(mmstats):
    mm.save(BANK, "bank.toml")

    def call(line, status=0):
        printed = mmstats(line, status)
        assert not printed.out
        return " ".join(printed.err.split())

    return call


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return Pdf(mm.report(BANK, tmp_path_factory.mktemp("bank") / "bank.pdf", win=0.5, **RUN))


def test_page_one_has_the_verdict_and_what_to_change(bank):
    fight = mm.fight(BANK, **RUN)
    versions = [mm.balance(BANK, win=0.5, vary=vary, **RUN) for vary in ("pl", "count")]
    nearest = min(versions, key=lambda each: abs(each.win - 0.5))
    assert bank.on_page_one(f"Verdict: {fight.verdict}") and bank.on_page_one(fight.advice)
    assert bank.on_page_one(f"What to change {nearest.advice}")
    assert all(each.advice in bank for each in versions)


def test_the_answer_stands_under_the_name(bank):
    fight = mm.fight(BANK, **RUN)
    answer = f"the heroes win {fight.win:.0%} of fights, in about {fight.mean_rounds:.0f} rounds."
    assert bank.pages[0].startswith(squeezed(f"ENCOUNTER REPORT Bank job {fight.verdict.title()}: {answer}"))


def test_the_matchups_make_the_trades_of_the_fight(report):
    hero, wall = (
        C.balanced(8, name="Ox", advantages=["Power Attack"]),
        C(pl=8, parry=2, dodge=2, toughness=14),
    )
    means = [
        mm.attacks_to_drop(character=hero, target=wall, power_attack=each, trials=0).mean for each in range(6)
    ]
    duel = mm.Encounter(heroes=[hero], villains=[wall])
    told = report(duel, trials=20, seed=1).after("heroes attack")
    assert squeezed(f"Ox {min(means):.1f} Attack (Power {means.index(min(means))})") in told


def test_progress_rises_once_to_the_end(report):
    shares = []
    with mm.progress(lambda _, share: shares.append(share)):
        report(mm.Encounter(heroes="pl3", villains="pl3"), trials=50, seed=1, workers=1)
    assert shares == sorted(shares) and shares[0] < 0.3 and shares[-1] == 1 and len(set(shares)) > 8


def test_a_result_is_headed_by_its_kind(report):
    found = mm.suggest("pl3", roster="pl3", options=1, rescale=False, trials=50, seed=1)
    assert report(found).on_page_one("SUGGESTED ENCOUNTERS")
    assert report(mm.check(bonus=1, dc=10, trials=0)).on_page_one("CHECK REPORT")


def test_encounter_figures_are_the_engines(bank):
    table = mm.fight(BANK, **RUN).table
    assert f"{NAMES[0]} heroes {table['falls'].iloc[0]:.1%} {table['fall_round'].iloc[0]:.1f}" in bank
    assert f"×3 villains {table['falls'].iloc[3:].mean():.1%}" in bank
    drop = mm.attacks_to_drop(character=BANK.heroes[0], target=BANK.villains[0], rules=BANK.rules, trials=0)
    assert squeezed(f"{NAMES[0]} {drop.mean:.1f}") in bank.after("heroes attack")
    simple = mm.fight(BANK.replace(tactics="simple"), **RUN)
    assert f"simple tactics {simple.verdict} {simple.win}" in bank
    assert all(mm.fight(BANK, **RUN).example(way).story in bank for way in ("win", "loss"))
    assert all(fact in bank for fact in ("Trials: 300 fights", "Seed: 1.", f"House rules: {BANK.rules}"))


def test_the_report_gives_the_win_range_of_the_result(bank):
    told = bank.after("The win range").partition("themselves")[0]
    assert all(squeezed(f"{end} if") in told for end in mm.fight(BANK, **RUN).win_range)


def test_bookmarks_page_numbers_and_vector_charts(bank):
    assert bank.size == (595, 842)
    assert bank.bookmarks[1:] == [
        "How it usually goes",
        "How long it lasts",
        "Each fighter's risk",
        "Matchups",
        "The nearest balanced versions",
        "How much tactics matter",
        "Method",
    ]
    assert all(f"{at}/{len(bank.pages)}" in page for at, page in enumerate(bank.pages, 1))
    assert not any(page.images for page in bank.reader.pages)
    assert "Round in which the fight ends" in bank and "Bank job: how long" not in bank
    assert not bank.pages[-1].startswith("Method")


@pytest.mark.parametrize("name", NAMES)
def test_names_print_as_typed_in_text_and_charts(bank, name):
    assert bank.on_page_one(name)
    assert squeezed(name) in bank.after("How each fighter ends the fight").partition("Matchups")[0]


def test_a_stalemate_is_not_called_a_long_fight(report):
    idle = C(name="Idle", pl=3, attacks=[])
    pdf = report(mm.Encounter(heroes=[idle], villains=[idle.replace(name="Still")]), trials=5, seed=1)
    assert pdf.on_page_one("Verdict: stalemate") and pdf.on_page_one("Change what the fighters can do")
    assert "100% of fights are undecided" in pdf and "Half of the fights" not in pdf
    assert "No hero fell in 5 fights" in pdf and "Tactics make no clear difference" in pdf


def test_many_unmodelled_powers_leave_the_change_on_page_one(report):
    powers = [f"Teleport {rank} with a long tail of extras and flaws" for rank in range(1, 80)]
    duel = mm.Encounter(heroes=[C.balanced(3, not_modelled=powers)], villains="pl3")
    pdf = report(duel, trials=20, seed=1)
    assert pdf.on_page_one("(uncertain)") and pdf.on_page_one("What to change")
    assert pdf.on_page_one("the hero wins") and squeezed(powers[-1]) in pdf.after("The fighters")


def test_thirty_long_names_stay_on_the_page(mmstats):
    def side(word, pl):
        return [
            C.balanced(pl, name=f"{word * 4} the Unready of Lower Whatsit {c}") for c in "ABCDEFGHIJKLMNO"
        ]

    crowd = mm.Encounter(name="Siege 龍", heroes=side("Aquamarine", 10), villains=side("Vermilion", 5))
    mm.save(crowd, "crowd.toml")
    told = mmstats("report crowd.toml --out crowd.pdf --paper letter --trials 10 --seed 1")
    assert told == "Note: The report's fonts lack '龍' (U+9F8D); a mark stands in for each. Wrote crowd.pdf"
    pdf = Pdf("crowd.pdf")
    assert pdf.size == (612, 792) and pdf.on_page_one("What to change") and pdf.on_page_one("Siege \ufffd")
    assert all(name in pdf for name in crowd.names)


def test_character_figures_are_the_engines(mmstats):
    hero = C(name="Glass", pl=6, will=0, skills={"Stealth": 7}, attacks=[{"name": "Jab"}])
    mm.save([hero, C.balanced(3, name="Other")], "cast.toml")
    mmstats("report cast.toml#Glass --rule die=3d6 --trials 100 --seed 1 --out glass.pdf")
    pdf, rules = Pdf("glass.pdf"), mm.Rules(die="3d6")
    chances = [mm.check(bonus=7, dc=dc, rules=rules, trials=0).success for dc in (15, 20)]
    assert f"{chances[0]:.0%}{chances[1]:.0%}" in pdf.after("Skills against").partition("Stealth+7")[2][:30]
    drop = mm.attacks_to_drop(character=hero, target=C.balanced(6), rules=rules, trials=0)
    assert f"{drop.mean:.1f}" in pdf.after("PL 9 boss Jab")[:10]
    assert mm.effective_pl(hero, rules=rules, trials=100, seed=1).advice in pdf
    assert "Against an Affliction against Will, Glass lasts" in pdf and "Other" not in pdf


def test_a_characters_report_takes_it_for_the_hero_of_custom_rules(report):
    rules = mm.Rules(
        custom={"name": "Rising", "changes": "attack", "to": "value + 2 * round", "who": "heroes"}
    )
    hero = C(name="Glass", pl=6, attacks=[{"name": "Jab"}])
    pdf = report(hero, rules=rules, trials=50, seed=1)
    drop = mm.attacks_to_drop(character=hero, target=C.balanced(6), modifier=2, trials=0)
    assert f"{drop.mean:.1f}" in pdf.after("PL 9 boss Jab")[:10]
    assert "Glass is the one hero" in pdf and "start of round 1" in pdf


def test_characters_who_cannot_deal_damage(report):
    drain = {"name": "Drain", "effect": "weaken", "weakens": "stamina"}
    pdf = report(
        [C(name="Idle", pl=4, attacks=[]), C(name="Leech", pl=4, attacks=[drain])], trials=10, seed=1
    )
    assert pdf.bookmarks == ["Idle", "Leech", "Method"]
    assert "Idle has no attack." in pdf and "A dash marks Weaken Stamina" in pdf


def test_a_wide_and_long_sweep_keeps_every_cell_and_repeats_its_header(report):
    sweep = mm.sweep(mm.check, bonus=range(-20, 45), dc=range(0, 40, 2), trials=0)
    shares = []
    with listening(lambda _, share: shares.append(share)):
        pdf = report(sweep)
    assert shares[-1] == 1 and "Trials: none" in pdf
    assert all("bonus\\DC" in page for page in pdf.pages[1:-1])
    for dcs in (range(6, 20, 2), range(20, 26, 2)):
        assert "".join(f"{sweep.grid().loc[4, dc]:.1%}" for dc in dcs) in pdf


def test_other_commands_write_their_report(mmstats):
    mmstats("compare --heroes pl10 --villains pl10 --rule die=d20,3d6 --trials 300 --seed 1 --out two.pdf")
    compared = mm.compare(mm.Encounter(heroes="pl10", villains="pl10"), die=["d20", "3d6"], **RUN)
    pdf = Pdf("two.pdf")
    assert compared.findings[0] in pdf and "For 3d6. House rules" in pdf and "There is no map" in pdf
    mmstats("check --bonus 5 --dc 20 --out check.pdf")
    assert "30.00%" in Pdf("check.pdf") and "There is no map" not in Pdf("check.pdf")


def test_one_seed_gives_the_same_bytes_and_missing_letters_warn(tmp_path):
    result = mm.matchups(mm.Encounter(name="龍", heroes="pl4", villains="pl4"), trials=0, seed=1)
    with pytest.warns(UserWarning, match="U\\+9F8D"):
        first, second = (mm.report(result, tmp_path / name).read_bytes() for name in ("a.pdf", "b.pdf"))
    assert first == second


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("report --out x.png", "must end in .pdf"),
        ("report --out nowhere/x.pdf", "folder does not exist"),
        ("report --out x.pdf --paper a3", "unknown paper"),
        ("report --out x.pdf --pl 0", "pl must be"),
        ("report --out x.pdf --win 50%", "win cannot be used"),
        ("report pl10 --out x.pdf --tactics expert", "--tactics is for"),
        ("report bank.toml --out x.pdf --pl 8", "pl cannot be used"),
        ("report bank.toml --out x.pdf --win 75", "win must be"),
        ("report --heroes pl10 --out x.pdf", "both --heroes and --villains"),
        ("fight bank.toml --replay 0 --out x.pdf", "--out must end in"),
        ("sweep check --bonus 0..2 --dc 10 --outcomes --out x.pdf", "--out must end in"),
        ("check --bonus 5 --dc 20 --out x.pdf --format csv", "contradicts"),
        ("check --bonus 5 --dc 20 --out x.pdf --plot x.pdf", "both name"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_no_file(mmstats, tmp_path, line, cause):
    assert cause in mmstats(line, status=2)
    assert [each.name for each in tmp_path.iterdir()] == ["bank.toml"]


def test_python_refuses_what_it_would_ignore(report):
    with pytest.raises(mm.InputError, match="seed cannot be used"):
        report(mm.check(bonus=1, dc=10, trials=0), seed=1)
    with pytest.raises(mm.InputError, match="a report is of"):
        report([1])
