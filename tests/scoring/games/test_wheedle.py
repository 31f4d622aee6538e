from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.machine import MatchMachine, names
from tests.support.matches import enter, new_match, refusal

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


@st.composite
def deals(draw):
    """Each good leans toward one holder, so that majorities and true STOPs are common."""
    centre = draw(st.sampled_from(list(BOX)))
    hands = [[], [], [], []]
    for good, copies in BOX.items():
        left = copies - (good == centre)
        for seat in draw(st.permutations(range(4))):
            count = draw(st.sampled_from([left, 0, left // 2 + 1, left // 2, 1])) if left else 0
            hands[seat] += [good] * count
            left -= count
    return centre, hands[:3]


@settings(max_examples=400)
@given(deals(), st.sampled_from([None, 0, 1, 2]), st.booleans())
def test_the_scorer_agrees_with_a_naive_one(deal, stopper, strict):
    centre, hands = deal
    match = new_match("wheedle", rules=["strict-stop"] * strict)
    enter(match, "stop" if stopper is None else f"stop {PLAYERS[stopper]}", f"centre: {centre}")
    enter(
        match,
        *(f"hand {name}: {', '.join(hand)}" for name, hand in zip(PLAYERS, hands, strict=True)),
        "score",
    )
    expected = tuple(naive_score(hand, centre, seat == stopper, strict) for seat, hand in enumerate(hands))
    assert match.pad().totals == expected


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
        == "That would make 10 Gold in hands and centre; the game has 9"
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


goods = st.sampled_from(list(BOX))
piles = st.lists(st.builds("{} {}".format, st.integers(0, 7), goods), max_size=3).map(", ".join)


class WheedleMachine(MatchMachine):
    game = "wheedle"
    rules_on = st.sampled_from([(), ("strict-stop",)])

    def lines(self):
        return st.one_of(
            st.sampled_from(["deal", "stop", "score"]),
            st.builds("{} {}".format, st.sampled_from(["stop", "done"]), names),
            st.builds("centre: {}".format, goods),
            st.builds("{} {}: {}".format, st.sampled_from(["hand", "count"]), names, piles),
            st.builds(
                "{} {}: {}, {}".format,
                st.sampled_from(["card", "centre-card"]),
                names,
                goods,
                st.integers(1, 5),
            ),
        )


TestRandomPlay = WheedleMachine.TestCase
TestRandomPlay.settings = settings(max_examples=30, stateful_step_count=25)
