from itertools import combinations
from random import Random

import pytest

from scoring import Refusal
from scoring.games.whale_tale.points import score_table
from tests.benchmarks.rescoring import worst_table
from tests.support.matches import enter, new_match
from tests.support.whale_tale import HERDS, brute_force

PLAYERS = ("Ana", "Ben", "Cy")
RULES = ("kingmaker", "wild-bowhead", "monopoly", "loose-tails")
PARTNERS = {"Shark": "Sei", "Krill": "Minke", "Crab": "Fin"}


def match_of(*lines, rules=()):
    return new_match("whale-tale", *lines, rules=rules)


def labels(match, seat=0):
    return [(line.label, line.points) for line in match.pad().players[seat].lines]


def table(chance):
    """Most cards go to the first two players, so that sets, spare tails and wild choices are common."""
    seats, areas = [0, 0, 0, 1, 1, 2, None], [[], [], []]
    copies = dict.fromkeys(("Sei", "Minke", "Fin", "Gray"), 2) | {"Blue": 1, "Bowhead": 1}
    whales = [whale for whale in copies if whale == "Bowhead" or chance.random() < 0.5]
    for whale, side in [(name, half) for name in whales for half in "LR" * copies[name]]:
        if (seat := chance.choice(seats)) is not None:
            areas[seat].append((whale, side, None if whale == "Bowhead" else chance.randint(side == "L", 5)))
    for herd in ("Shark", "Krill", "Crab", "Seal"):
        if (seat := chance.choice(seats)) is not None:
            areas[seat] += [(herd, "", None)] * chance.choice([4, 4, 3, 2, 1])
    return areas


def face(card):
    return f"{card[0]} {card[1]}{'' if card[2] is None else card[2]}"


@pytest.mark.parametrize("rules", [mix for n in range(5) for mix in combinations(RULES, n)], ids="+".join)
def test_the_scorer_agrees_with_a_brute_force_search(rules):
    chance = Random(" ".join(rules))
    for _ in range(40):
        compare(rules, table(chance), chance.choice(["Sei", "Minke", "Bowhead", "Blue", "Shark", "Seal"]))


def compare(rules, areas, prey):
    lines = [
        f"lay {name}: {', '.join(map(face, area))}" for name, area in zip(PLAYERS, areas, strict=True) if area
    ]
    match = match_of("pair: Fin, Crab", *lines, "holds Cy: Orca", rules=rules)
    eaten = [card for card in areas[0] if card[0] == prey]
    if "kingmaker" in rules and 0 < len(eaten) < (2 if prey in ("Blue", "Bowhead") else 4):
        enter(match, f"consume Cy: Ana, {prey}")
        areas = [[card for card in areas[0] if card not in eaten], *areas[1:]]
    else:
        with pytest.raises(Refusal):
            enter(match, f"consume Cy: Ana, {prey}")
    expected = brute_force(areas, PARTNERS, rules)
    assert [
        (area.total, area.best_species)
        for area in score_table(match.state.areas, match.state.colours.partners, rules).areas
    ] == expected
    pad = enter(match, "end").pad()
    ranks = [(total, seat == 2, species) for seat, (total, species) in enumerate(expected)]
    assert pad.totals == tuple(total for total, _ in expected)
    assert pad.winning_seats == tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def test_every_line_explains_itself():
    match = match_of(
        "lay Ana: 4 sharks, Sei L3, sei r0, Sei L1, Bowhead L, Bowhead R, 2x Krill",
        "lay Ben: Fin L5, Fin R2",
        rules=["monopoly"],
    )
    assert labels(match) == [
        ("Sei 30: L3 + R0", 30),
        ("Sei L1, a loose tail", 0),
        ("Bowhead 52: Ben's L5 + Ben's R2; the total would be 130 with loose-tails", 52),
        ("2 Krill", 10),
        ("4 Sharks, a set and one more", 30),
        ("Monopoly: all 4 Sharks double themselves and Sei", 60),
    ]


def test_a_bowhead_changes_as_the_table_does():
    match = match_of("lay Ben: Bowhead L, Bowhead R", "lay Ana: Sei L3")
    assert labels(match, 1) == [("Bowhead 0: no right tail to copy", 0)]
    assert enter(match, "lay Cy: Fin R4").pad().totals == (0, 34, 0)
    assert enter(match, "lay Cy: Gray L5").pad().totals == (0, 54, 0)
    assert enter(match, "net: Gray").pad().totals == (0, 34, 0)


def test_wild_halves_break_up_a_pair_when_that_pays():
    match = match_of(
        "lay Ana: Bowhead L, Bowhead R, 4 Shark, Sei L2, Sei R1",
        "lay Ben: Fin L5, Fin R4",
        rules=["wild-bowhead", "monopoly"],
    )
    assert match.pad().totals[0] == 2 * (30 + 51 + 24)
    assert labels(match)[1] == ("Sei 24: L2 + Bowhead (as Ben's R4)", 24)


def test_a_net_spares_a_wild_pair():
    match = match_of("lay Ana: Bowhead L, Sei R1", "lay Ben: Fin L5", rules=["wild-bowhead"])
    assert match.pad().totals[0] == 51
    assert enter(match, "net: Sei").pad().totals[0] == 51
    assert enter(match, "net: Sei, wild too").pad().totals[0] == 0


def test_an_unknown_pair_doubles_no_whale_and_warns_only_if_it_matters():
    match = match_of("lay Ana: 4 Penguin, Sei L1, Sei R0, Fin L2", rules=["monopoly"])
    assert (match.pad().totals[0], match.pad().warnings) == (70, ())
    assert "Penguin" in enter(match, "lay Ana: Fin R0").pad().warnings[0]
    assert (enter(match, "pair: penguins, fin").pad().totals[0], match.pad().warnings) == (110, ())
    assert enter(match, "pair: Gray, Penguin").pad().totals[0] == 90


def test_an_unknown_pair_matters_to_a_tail_that_a_wild_half_could_join():
    lines = ("lay Ana: 4 Penguin, Bowhead R, Sei L4, Fin L3", "lay Ben: Gray R0")
    assert match_of(*lines, rules=["monopoly", "wild-bowhead"]).pad().warnings


def test_six_pairs_give_the_seventh():
    pairs = ["pair: Fin, Bird", "pair: Gray, Crab", "pair: Right, Seal", "pair: Sperm, Squid"]
    assert match_of(*pairs).pad().table["pairs"]["Humpback"] == "Penguin"


def test_the_benchmarks_table_holds_every_species_card():
    pad = worst_table().pad()
    assert sum(map(len, pad.table["areas"].values())) == 32 + 4 * len(HERDS)
    assert pad.totals[1:] == (60,) * 7
