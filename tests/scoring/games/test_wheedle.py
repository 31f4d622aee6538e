from collections import Counter
from itertools import islice
from random import Random

import pytest

from scoring.actions import Answers, Unanswered, ask_to_take
from tests.support.machine import MatchMachine
from tests.support.matches import enter, new_match, refusal, said

BOX = {
    "Bricks": 5,
    "Grain": 5,
    "Wood": 5,
    "Sheep": 7,
    "Fish": 7,
    "Piglets": 7,
    "Coffee": 7,
    "Herbs": 9,
    "Gold": 9,
}
PLAYERS = ("Ana", "Ben", "Cy")


def naive_score(hand, centre, called_stop, strict):
    """Card by card, sharing nothing with the scorer."""
    points, true_stop = 0, True
    for card in hand:
        held, elsewhere = hand.count(card), BOX[card] - hand.count(card)
        if held <= elsewhere or (strict and card == centre):
            true_stop = False
        if card == centre:
            points -= 1
        elif elsewhere == 0:
            points += 2
        elif held > elsewhere:
            points += 1
    if called_stop and hand:
        points += 5 if true_stop else -5
    return points


def deal(chance):
    """Each good leans toward one holder, so that majorities and true STOPs are common."""
    centre = chance.choice(list(BOX))
    hands = [[], [], [], []]
    for good, copies in BOX.items():
        left = copies - (good == centre)
        for seat in chance.sample(range(4), 4):
            count = chance.choice([left, left, 0, 0, left // 2 + 1, left // 2, 1]) if left else 0
            hands[seat] += [good] * count
            left -= count
    return centre, hands[:3]


def test_the_scorer_agrees_with_a_naive_one():
    for chance in map(Random, range(400)):
        (centre, hands), stopper, strict = deal(chance), chance.choice([None, 0, 1, 2]), chance.random() < 0.5
        match = new_match("wheedle", rules=["strict-stop"] * strict)
        enter(match, "stop" if stopper is None else f"stop {PLAYERS[stopper]}", f"centre: {centre}")
        enter(
            match, *(f"hand {PLAYERS[seat]}: {', '.join(hand)}" for seat, hand in enumerate(hands)), "score"
        )
        expected = (naive_score(hand, centre, seat == stopper, strict) for seat, hand in enumerate(hands))
        assert match.pad().totals == tuple(expected)


def test_every_line_explains_itself():
    match = new_match(
        "wheedle", "stop Ana", "center: fish", "hand Ana: 5 grain, 4x Sheep, Brick, 2 Fish", "score"
    )
    assert [(line.label, line.points) for line in match.pad().players[0].lines] == [
        ("false STOP: no majority with 1 Bricks and 2 Fish", -5),
        ("5 Grain, full set", 10),
        ("4 Sheep, majority of 7", 4),
        ("2 Fish, the centre's good", -2),
    ]


def test_missing_cards_of_the_centres_good_are_called_out():
    warnings = new_match("wheedle", "centre: Gold", "hand Ana: 6 Gold", "score").pad().warnings
    assert warnings[0].startswith("round 1: 2 Gold not accounted for, and each card of the centre's good")
    assert "9 Herbs" in warnings[1]


def test_a_tenth_gold_is_refused():
    match = new_match("wheedle", "centre: Gold", "hand Ana: 8 Gold")
    assert (
        refusal(match, "hand Ben: Gold").message
        == "That would make 10 Gold in hands and centre; the game has 9, and Ana has 8"
    )


def test_a_round_needs_its_centre():
    assert refusal(new_match("wheedle", "stop Ana"), "score").code == "no-centre"


def test_a_hand_replaces_and_a_count_amends():
    match = new_match(
        "wheedle", "hand Ana: 9 Gold", "hand Ana: 3 Wood, 2 Fish", "count Ana: 7 Fish, 0 Wood, Sheep"
    )
    assert match.pad().table["hands"]["Ana"] == {"Sheep": 1, "Fish": 7}


def test_end_drops_the_unscored_round():
    match = new_match("wheedle", "centre: Gold", "hand Ben: 3 Wood", "score", "hand Ana: 7 Fish", "end")
    assert (match.pad().totals, match.pad().winners) == ((0, 3, 0), ("Ben",))


class WheedleMachine(MatchMachine):
    game = "wheedle"
    rule_sets = ((), ("strict-stop",))

    def line(self):
        piles = (self.one_of("{count} {good}", count=range(8), good=[*BOX]) for _ in range(3))
        return self.one_of(
            *("deal", "stop", "score", "score", "stop {name}", "done {name}", "centre: {good}"),
            *("hand {name}: {piles}", "count {name}: {piles}"),
            *("card {name}: {good}, {tag}", "centre-card {name}: {good}, {tag}"),
            good=[*BOX],
            tag=range(1, 6),
            piles=[", ".join(islice(piles, self.chance.randint(0, 3)))],
        )

    def milestones(self):
        return [f"round {self.match.state.round}"]


def test_random_play_holds_the_invariants():
    WheedleMachine.run(matches=10, bursts=8, reaching={"round 4"})


def test_a_round_is_announced_without_those_who_have_left():
    match = new_match("wheedle", "leave Ben", "points Ana: 3", players=(*PLAYERS, "Di"))
    assert said(match, "score") == "Round 1: Ana 3, Cy 0, Di 0."


@pytest.mark.parametrize(("piglets", "ending"), [(6, " Count again: nobody entered 1 Piglets."), (7, "")])
def test_a_round_that_lacks_a_few_cards_says_so_as_it_is_scored(piglets, ending):
    match = new_match(
        "wheedle",
        "stop Ana",
        "centre: Gold",
        "hand Ana: 5 Bricks, 5 Grain, 5 Wood, 5 Gold",
        f"hand Ben: 7 Sheep, {piglets} Piglets, 6 Herbs",
        "hand Cy: 7 Fish, 7 Coffee, 3 Herbs, 3 Gold",
    )
    told = said(match, "score")
    assert told.partition(".")[2] == ending


def test_whoever_enters_too_many_cards_sees_the_other_counts_and_a_way_out():
    hands = {0: Counter(Gold=4), 1: Counter(Gold=4)}
    with pytest.raises(Unanswered, match=r"Ana has 4 and Ben has 4\..* close this"):
        ask_to_take(Answers(), ["Ana", "Ben"], {"Gold": 8}, hands)


def test_an_adjustment_beside_a_hand_leaves_the_warning_of_missing_cards():
    lines = ("stop", "centre: Bricks", "hand Ana: 1 Bricks")
    plain, adjusted = (new_match("wheedle", *lines, *more, "score").pad() for more in ((), ["points Ana: 1"]))
    assert plain.warnings == adjusted.warnings != ()
