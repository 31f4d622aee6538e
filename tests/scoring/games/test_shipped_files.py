"""The games that ship as files, against scorers written here from their rules, with no formula in them."""

from collections import Counter
from contextlib import suppress
from itertools import combinations_with_replacement
from random import Random

import pytest

from scoring import Refusal
from scoring.inputs import Moment
from tests.support.machine import MatchMachine
from tests.support.matches import enter, new_match, refusal, take_offer

NAMES = ("Ana", "Ben", "Cy", "Di")
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
HEARTS = [card for card in DECK if card[-1] == "H"]
seeds = pytest.mark.parametrize("seed", range(4))


def give(match, hands):
    enter(
        match,
        *(f"hand {name}: {', '.join(hand) or 'nothing'}" for name, hand in zip(NAMES, hands, strict=False)),
    )


def best(totals, pick=max):
    return tuple(name for name, total in zip(NAMES, totals, strict=False) if total == pick(totals))


def plus(totals, gains):
    return tuple(map(sum, zip(totals, gains, strict=True)))


def hearts_points(hands):
    taken = [sum(card[-1] == "H" for card in hand) + 13 * ("QS" in hand) for hand in hands]
    return [26 - points for points in taken] if 26 in taken else taken


@seeds
def test_hearts_is_played_to_a_hundred(seed):
    chance, match, totals = Random(seed), new_match("hearts", players=NAMES), (0, 0, 0, 0)
    while max(totals) < 100:
        assert not match.finished
        hands, shooter = [[], [], [], []], chance.choice([0, 1, None, None, None])
        for card in DECK:
            counts = card in (*HEARTS, "QS")
            hands[shooter if counts and shooter is not None else chance.randrange(4)].append(card)
        give(match, hands)
        totals = plus(totals, hearts_points(hands))
        assert enter(match, "score").pad().totals == totals
    assert (match.pad().winners, match.pad().warnings) == (best(totals, min), ())


def test_hearts_explains_its_points_and_warns_of_missing_cards():
    pad = new_match("hearts", "hand Ana: queen of spades, 2h, 3C", "hand Ben: 10H ah", "score").pad()
    assert [(line.label, line.points) for line in pad.players[0].lines] == [("taken: QS, 2H", 14)]
    assert pad.totals == (14, 2, 0)
    assert pad.warnings == ("round 1: the 13 hearts and the queen of spades are not all counted",)


def test_a_card_cannot_be_in_two_hands():
    match = new_match("hearts", "hand Ana: QS")
    assert (
        refusal(match, "hand Ben: 2H, Q♠").message == "QS is counted already; the game has 1, and Ana has 1"
    )
    assert refusal(match, "hand Ben: 2H, 2 of hearts").code == "too-many"
    assert "nearest is 'queen of spades'" in refusal(match, "hand Ben: qeen of spades").message


def test_figures_alone_score_a_round_of_hearts():
    pad = new_match("hearts", "points Ana: 20", "points Cy: 6", "score").pad()
    assert (pad.totals, pad.warnings) == ((20, 0, 6), ())


def card_value(card):
    rank = card[:-1]
    return 50 if rank == "8" else 10 if rank in "JQK" else 1 if rank == "A" else int(rank)


@seeds
def test_crazy_eights_is_played_to_fifty_a_player(seed):
    chance, count = Random(seed), 2 + seed % 3
    match, totals = new_match("crazy-eights", players=NAMES[:count]), [0] * count
    while max(totals) < 50 * count:
        assert not match.finished
        pile, out = chance.sample(DECK, 52), chance.randrange(count)
        hands = [
            [] if seat == out else [pile.pop() for _ in range(chance.randint(1, 4))] for seat in range(count)
        ]
        give(match, hands)
        totals[out] += sum(card_value(card) for hand in hands for card in hand)
        assert enter(match, "score").pad().totals == tuple(totals)
    assert match.pad().winners == best(totals)


def test_crazy_eights_takes_only_one_empty_hand():
    assert (
        "exactly one player must have no cards"
        in refusal(new_match("crazy-eights", "hand Ana: 8S"), "score").message
    )


@pytest.mark.parametrize(
    ("hands", "totals"), [(["8S, 8S", "AD", "KD"], (0, 108, 0)), (["2S", "2D", "KD, 5H"], (6, 6, 0))]
)
def test_crazy_eights_takes_two_packs_and_scores_a_blocked_deal(hands, totals):
    match = new_match(
        "crazy-eights", *(f"hand {name}: {hand}" for name, hand in zip(NAMES, hands, strict=False))
    )
    assert enter(match, "score").pad().totals == totals


def test_hearts_offers_the_cards_that_count_and_the_moon_and_its_figures_add_up():
    match = new_match("hearts", "figure Ana: 13", "figure Ben: 8", "figure Cy: 4")
    assert "must add up to 26" in refusal(match, "score").message
    match = new_match("hearts")
    actions = match.game.actions_for(match.game.seen_by(match.state, Moment(), 1))
    assert {option.face for option in take_offer(actions, "hand:1", []).options} == {*HEARTS, "QS"}
    match.play(take_offer(actions, "take-all", []).moves)
    assert enter(match, "score").pad().totals == (26, 0, 26)


@seeds
def test_oh_hell_pays_for_tricks_and_exact_bids(seed):
    chance, match, totals = Random(seed), new_match("oh-hell", players=NAMES), (0, 0, 0, 0)
    for dealt in range(7, 0, -1):
        bids, tricks = [chance.randint(0, dealt) for _ in NAMES], Counter(chance.choices(range(4), k=dealt))
        enter(
            match, f"enter: dealt {dealt}", *(f"enter {name}: bid {bids[n]}" for n, name in enumerate(NAMES))
        )
        enter(match, *(f"enter {name}: tricks {tricks[seat]}" for seat, name in enumerate(NAMES)))
        totals = plus(totals, [tricks[seat] + 10 * (tricks[seat] == bids[seat]) for seat in range(4)])
        assert enter(match, "score").pad().totals == totals
    assert enter(match, "end").pad().winners == best(totals)


def test_oh_hell_checks_the_tricks_and_does_not_score_bids_alone():
    match = new_match("oh-hell", "enter: dealt 3", "enter Ana: bid 3, tricks 2", "zero Ben", "zero Cy")
    assert "do not add up" in refusal(match, "score").message
    assert refusal(match, "enter Ben: bid -1").message == "bid must be a whole number from 0 up, not -1"
    assert refusal(match, "enter Ben: bid 4").message == "bid must be a whole number from 0 to 3, not 4"
    pad = new_match("oh-hell", "enter Ana: bid 0", "end").pad()
    assert (pad.totals, pad.warnings[0]) == (
        (0, 0, 0),
        "round 1 was unfinished, and is not counted: nobody has taken a trick",
    )


def test_oh_hell_seats_ten_and_may_refuse_the_bid_that_adds_up():
    names = [*NAMES, *"EFGHIJ"]
    bids = (f"enter {name}: bid 0" for name in names[1:-1])
    match = new_match(
        "oh-hell", "enter: dealt 2", "enter Ana: bid 1", *bids, players=names, rules=["uneven-bids"]
    )
    assert refusal(match, "enter J: bid 1").message == "the bids may not add up to the cards dealt"
    assert "bid 2" in enter(match, "enter J: bid 2").game.view(match.state, Moment(), 0).scene.notes[9]


def yatzy_boxes(dice):
    counts = Counter(dice)
    alike = {n: sorted((face for face in counts if counts[face] >= n), reverse=True) for n in (2, 3, 4, 5)}
    upper = ("ones", "twos", "threes", "fours", "fives", "sixes")
    return {name: face * counts[face] for face, name in enumerate(upper, 1)} | {
        "one pair": 2 * sum(alike[2][:1]),
        "two pairs": 2 * sum(alike[2]) if len(alike[2]) == 2 else 0,
        "three of a kind": 3 * sum(alike[3]),
        "four of a kind": 4 * sum(alike[4]),
        "small straight": 15 if sorted(dice) == [1, 2, 3, 4, 5] else 0,
        "large straight": 20 if sorted(dice) == [2, 3, 4, 5, 6] else 0,
        "full house": sum(dice) if sorted(counts.values()) == [2, 3] else 0,
        "chance": sum(dice),
        "yatzy": 50 if alike[5] else 0,
    }


@seeds
def test_yatzy_takes_whatever_dice_can_make(seed):
    chance, match, totals = Random(seed), new_match("yatzy", players=NAMES), []
    for name, throws in zip(NAMES, (1, 5, 30, 300), strict=True):
        thrown = [yatzy_boxes(chance.choices(range(1, 7), k=5)) for _ in range(throws)]
        boxes = {box: max(each[box] for each in thrown) for box in thrown[0]}
        enter(match, *(f"enter {name}: {box} {points}" for box, points in boxes.items()))
        totals.append(sum(boxes.values()) + (50 if sum(list(boxes.values())[:6]) >= 63 else 0))
    pad = enter(match, "score").pad()
    assert (len(boxes), pad.totals, pad.winners) == (15, tuple(totals), best(totals))


def test_yatzy_takes_only_what_dice_can_make():
    throws = [yatzy_boxes(dice) for dice in combinations_with_replacement(range(1, 7), 5)]
    match = new_match("yatzy")
    for box in throws[0]:
        taken = set()
        for points in range(60):
            with suppress(Refusal):
                taken.add(enter(match, f"enter Ana: {box} {points}") and points)
        assert taken == {0, *(throw[box] for throw in throws)}, box


def test_yatzy_says_whose_turn_it_is_and_ends_when_the_boxes_are_full():
    match = new_match("yatzy", players=NAMES[:2])
    for box, points in yatzy_boxes([2, 2, 3, 3, 3]).items():
        for name in NAMES[:2]:
            assert match.game.view(match.state, Moment(), None).scene.prompt == f"It is {name}'s turn"
            assert match.game.sequel(match.state, Moment()) is None
            enter(match, f"enter {name}: {box} {points}")
    match.play([match.game.sequel(match.state, Moment())])
    assert (match.finished, match.pad().totals) == (True, (64, 64))


def test_yatzys_bonus_begins_at_63_and_an_impossible_box_is_refused():
    upper = "twos 6, threes 9, fours 12, fives 15, sixes 18"
    match = new_match("yatzy", f"enter Ana: ones 3, {upper}", f"enter Ben: ones 2, {upper}")
    assert refusal(match, "enter Cy: yatzy 30").message == "yatzy must be 0 or 50, not 30"
    assert (
        refusal(match, "enter Cy: fives 12").message == "fives must be a multiple of 5 from 0 to 25, not 12"
    )
    assert enter(match, "enter Cy: Small-Straight 15, full_house=2*2+3*6", "score").pad().totals == (
        113,
        62,
        37,
    )


def test_yatzy_counts_each_box_at_once_and_goes_on_to_the_next_player():
    match = new_match("yatzy", "enter Ana: ones 3", "enter Ben: yatzy 50", "enter Cy: chance 9")
    ledger = match.game.view(match.state, Moment(), None).blocks[0]
    assert (match.pad().totals, ledger.next.offer) == ((3, 50, 9), "enter:twos:0")


@seeds
def test_snap_gives_and_takes_a_point(seed):
    chance, match, totals = Random(seed), new_match("snap", players=NAMES), [0] * 4
    for _ in range(30):
        seat, verdict = chance.randrange(4), chance.choice(["right", "wrong", "skip", "# never judged"])
        enter(match, f"buzz {NAMES[seat]}", *([] if "#" in verdict else [verdict]))
        totals[seat] += {"right": 1, "wrong": -1}.get(verdict, 0)
        assert match.pad().totals == tuple(totals)
    assert enter(match, "end").pad().winners == best(totals)


@seeds
def test_a_quiz_scores_each_questions_worth(seed):
    chance, costs, totals = Random(seed), seed % 2, [0] * 4
    match = new_match("quiz", players=NAMES, rules=["wrong-costs"] if costs else [])
    for _ in range(20):
        enter(match, f"ask: {(worth := chance.choice([1, 200, 2.5]))}")
        for seat in chance.sample(range(4), 4):
            verdict = chance.choice(["right", "wrong", "wrong", "wrong", "skip"])
            enter(match, f"buzz {NAMES[seat]}", verdict)
            totals[seat] += {"right": worth, "wrong": -worth * costs, "skip": 0}[verdict]
            if verdict != "wrong":
                break
        assert (match.pad().totals, match.pad().table["worth"]) == (tuple(totals), None)


def test_a_quiz_refuses_what_is_out_of_turn():
    match = new_match("quiz")
    assert [refusal(match, line).code for line in ("buzz Ana", "right", "skip", "arm")] == [
        "out-of-phase"
    ] * 4
    enter(match, "ask: 200", "buzz Ana")
    assert {refusal(match, line).message for line in ("buzz Ben", "ask")} == {
        "Ana has the floor: judge the answer first"
    }
    assert refusal(enter(match, "wrong"), "buzz Ana").code == "locked-out"
    assert enter(match, "skip", "ask", "buzz Ana", "right").pad().totals == (200, 0, 0)


def test_a_wrong_answer_locks_out_the_whole_team():
    match = new_match("quiz", "team Reds: Ana, Cy", "ask: 5", "buzz Ana", "wrong")
    assert refusal(match, "buzz Cy").code == "locked-out"
    assert enter(match, "skip", "ask", "buzz Cy", "right", "end").pad().winners == ("Ana", "Cy")


_ENDINGS = (*["score"] * 3, *["team Reds: Ana, Cy", "points Di: 2"] * 2, "winner: Reds")


class HeartsMachine(MatchMachine):
    game = "hearts"

    def line(self):
        cards = ("hand {name}: {hand}", "card {name}: {tapped}") * 8
        hands = ["QS", "2H, 3H", "AC", "nothing"]
        return self.one_of(*cards, *_ENDINGS, hand=hands, tapped=["QS, 04A1", "4H, 04A2"])


class QuizMachine(MatchMachine):
    game = "quiz"

    def line(self):
        return self.one_of(
            *("buzz {name}", "buzz {name}", "ask: 5", "ask", "right", "wrong", "skip") * 4, *_ENDINGS
        )


@pytest.mark.parametrize("machine", [HeartsMachine, QuizMachine])
def test_random_play_holds_the_invariants(machine):
    machine.run(matches=5, bursts=4)


def test_a_past_round_of_a_file_game_is_rewritten_in_place():
    match = new_match(
        "oh-hell", *(f"enter {name}: bid 1, tricks 1" for name in ("Ana", "Ben", "Cy")), "score"
    )
    assert enter(match, "set Ana: round 1, 5", "set Ben: round 1, nothing").pad().totals == (5, 0, 11)
    assert match.progress()[-1] == (5, 0, 11)
    assert refusal(match, "set Ana: round 3, 1").code == "no-such-round"


@pytest.mark.parametrize(("rules", "races"), [((), True), (("no-buzzer",), False)])
def test_a_file_with_no_buzzer_of_its_own_has_the_unjudged_one(rules, races):
    match = new_match("yatzy", "buzz Ben", rules=rules)
    view = match.game.view(match.state, Moment(), None)
    assert (view.scene.race is not None, view.scene.call.seat, view.offer("point").label) == (
        races,
        1,
        "+1 Ben",
    )
