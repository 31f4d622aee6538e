import pytest

from scoring import Refusal
from scoring.cards import Card
from scoring.games import find_game
from tests.support.deck_files import deck_of_rows
from tests.support.matches import enter, new_match, refusal
from tests.support.wheels_vs_doors import BETS, GAME, OPENING, TEAMS, holdings


def played(*lines, rules=()):
    return new_match(GAME, *OPENING, *lines, players=TEAMS, rules=rules)


def table(match, *keys):
    return tuple(match.pad().table[key] for key in keys)


def test_the_dealer_moves_on_and_the_cap_rises_with_each_circuit():
    match, seen = played(), []
    for _ in range(11):
        seen.append(table(match, "dealer", "cap"))
        enter(match, "next")
    assert [dealer for dealer, _ in seen] == [*TEAMS * 4][:11]
    assert [cap for _, cap in seen] == [3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5]
    assert table(match, "dealer", "order") == ("Green", ["Red", "Blue", "Green"])


def test_the_last_to_settle_closes_the_question_and_every_line_explains_itself():
    match = played(*BETS, "answer: a")
    assert table(match, "due") == ({"Red": -2, "Blue": 2, "Green": -1},)
    enter(match, "lose Red: 2 wheels", "gain Blue: Wheel, 1x door")
    assert (match.pad().totals, table(match, "dealer")) == ((1, 4, 1), ("Red",))
    enter(match, "lose Green: 1 wheel")
    assert (holdings(match.pad()), table(match, "dealer")) == ([(0, 1), (1, 4), (0, 0)], ("Blue",))
    assert [(line.label, line.points) for line in match.pad().players[0].lines] == [
        ("opening cards: 2 wheels and 1 door", 2),
        ("2 on B lost 2 wheels: now 1 door; only the larger pile counts, which has 1", -1),
    ]
    assert match.pad().warnings == ()


@pytest.mark.parametrize("stake", ["2 B", "2b", "2x B", "2 on b"])
def test_a_second_bet_replaces_the_first(stake):
    match = played("bet Red: 3 A", f"bet Red: {stake}")
    assert table(match, "bets") == ({"Red": {"chips": 2, "side": "B"}},)


@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        ((), "bet Red: 4 A", "over-cap"),
        ((), "bet Red: 0 A", "no-chips"),
        ((), "bet Red: A", "syntax"),
        ((), "bet Red: 2 C", "unknown-side"),
        ((), "holds Red: 2 windows", "unknown-card"),
        ((), "holds Red: 999 doors, 999 doors", "limit"),
        ((), "card Red: Wheel, 01", "out-of-phase"),
        ((), "vs: A, Wheel, 01", "syntax"),
        ((), "done Red", "not-light"),
        (BETS[:2], "answer: A", "bets-missing"),
        (BETS[:2], "answer: equal", "bets-missing"),
        (BETS, "gain Blue: 2 doors", "out-of-phase"),
        (BETS, "both", "out-of-phase"),
        ((*BETS, "answer: A"), "bet Red: 1 A", "out-of-phase"),
        ((*BETS, "answer: A"), "answer: B", "out-of-phase"),
        ((*BETS, "answer: A"), "gain Blue: 1 door", "wrong-amount"),
        ((*BETS, "answer: A"), "lose Green: 3 wheels", "wrong-amount"),
        ((*BETS, "answer: A"), "lose Blue: 2 doors", "wrong-way"),
        ((*BETS, "answer: A"), "gain Red: 2 doors", "wrong-way"),
        ((*BETS, "answer: A"), "lose Red: 2 doors", "not-held"),
        ((*BETS, "answer: A", "gain Blue: 2 doors"), "gain Blue: 2 doors", "nothing-due"),
        ((*BETS, "answer: A", "gain Blue: 2 doors"), "both", "out-of-phase"),
    ],
)
def test_what_the_rules_make_impossible_is_refused(before, line, code):
    assert refusal(played(*before), line).code == code


def test_a_correction_to_four_chips_in_the_first_circuit_is_refused_like_the_first_entry():
    first_entry = refusal(played(), "bet Blue: 4 A")
    match = played(*BETS, "answer: equal", "next", "next", "bet Blue: 4 A")  # by now the cap is 4
    assert match.listing()[3] == "bet Blue: 2 A"
    correction = refusal(match, "correct 4: bet Blue: 4 A")
    assert (correction.code, correction.message) == (first_entry.code, first_entry.message)
    assert correction.message == "Blue cannot bet 4 chips: the cap is 3 for now"
    assert enter(match, "correct 4: bet Blue: 3 A").listing()[3] == "bet Blue: 3 A"


def test_removing_a_question_cannot_leave_a_later_bet_over_the_cap():
    match = played("next", "next", "next", "bet Blue: 4 A")
    assert refusal(match, "remove 4").code == "conflict"


def test_a_team_with_no_cards_bets_three_at_most_and_loses_nothing():
    match = played("holds Green: nothing", "next", "next", "next", "bet Red: 4 A")
    assert refusal(match, "bet Green: 4 B").message == "With no cards Green may bet 3 chips at most, not 4"
    assert refusal(match, "holds Red: 0 wheels").code == "over-cap"
    enter(match, "bet Green: 3 B", "bet Blue: 1 A", "answer: A", "lose Green: nothing")
    enter(match, "gain Red: 4 doors", "gain Blue: 1 door")
    assert (holdings(match.pad())[2], table(match, "dealer")) == ((0, 0), ("Blue",))


def test_an_answer_that_moves_no_card_closes_the_question():
    match = new_match(GAME, "holds Red: nothing", "holds Blue: nothing", players=TEAMS[:2])
    assert table(enter(match, "bet Red: 3 A", "bet Blue: 1 A", "answer: B"), "dealer") == ("Blue",)


@pytest.mark.parametrize("closing", [("answer: equal",), ("answer: B", "both"), ("next",)])
def test_equal_answers_and_next_move_only_the_dealer(closing):
    match = played(*BETS, *closing)
    assert (match.pad().players, match.pad().warnings) == (played().pad().players, ())
    assert table(match, "dealer", "bets") == ("Blue", {})


def test_closing_an_unsettled_question_warns_until_a_recount():
    match = played(*BETS, "answer: A", "gain Blue: 2 doors", "holds Green: nothing", "next")
    assert match.pad().totals == (2, 5, 0)
    assert match.pad().warnings == ("Red had yet to give back 2 cards in question 1",)
    assert enter(match, "holds Red: 1 door").pad().warnings == ()


def test_a_recount_changes_what_a_loser_owes_but_settles_nobody_twice():
    match = played(*BETS, "answer: A", "gain Blue: 2 doors", "holds Blue: 6 doors", "holds Green: 5 wheels")
    assert table(match, "due") == ({"Red": -2, "Green": -3},)
    assert [line.points for line in match.pad().players[1].lines] == [3, 2, 1]


def test_a_team_that_was_never_counted_gets_a_warning():
    match = new_match(GAME, *OPENING[:2], "next", "next", "next", "bet Green: 4 A", players=TEAMS)
    assert [warning.split("'")[0] for warning in match.pad().warnings] == ["Green"]
    assert enter(match, OPENING[2]).pad().warnings == ()


def test_a_fourth_opening_card_is_refused_and_a_short_hand_warns():
    taps = [f"card Red: Wheel, {tag}" for tag in (1, 2, 3)]
    match = new_match(GAME, *taps, "card Blue: Door, 4", players=TEAMS[:2])
    assert refusal(match, "card Red: Door, 5").code == "too-many"
    assert enter(match, "start").pad().warnings == ("Blue showed only 1 of its opening cards",)


@pytest.mark.parametrize(
    ("hands", "winners", "target"),
    [
        (("9 wheels, 9 doors", "3 doors", "1 door"), (), 10),
        (("10 doors", "9 wheels, 9 doors", "1 door"), ("Red",), 10),
        (("11 wheels", "2 wheels, 10 doors", "9 wheels, 9 doors"), ("Blue",), 10),
        (("11 wheels", "1 wheel, 10 doors", "10 wheels"), (), 12),
    ],
)
def test_victory_is_judged_when_the_question_closes(hands, winners, target):
    match = played(*(f"holds {team}: {hand}" for team, hand in zip(TEAMS, hands, strict=True)))
    assert not match.finished
    enter(match, "next")
    assert (match.pad().winners, match.finished, table(match, "target")) == (
        winners,
        bool(winners),
        (target,),
    )


def test_the_run_to_twelve_is_open_to_all_and_has_the_same_tie_break():
    match = played("holds Red: 10 wheels", "holds Blue: 10 doors", "next", "holds Red: 11 wheels", "next")
    enter(match, "holds Red: 12 wheels", "holds Green: 12 doors", "next")
    assert (match.finished, table(match, "target")) == (False, (12,))
    assert enter(match, "holds Green: 12 doors, 1 wheel", "next").pad().winners == ("Green",)
    assert refusal(match, "next").code == "finished"


@pytest.mark.parametrize(
    ("blue", "winners"), [("3 doors", ("Blue",)), ("2 doors", ("Red",)), ("2 doors, wheel", ("Red", "Blue"))]
)
def test_end_goes_by_the_total_and_then_by_cards(blue, winners):
    assert played(f"holds Blue: {blue}", "arm", "end").pad().winners == winners


def test_the_light_way_keeps_the_dealer_the_cap_and_the_holdings_but_takes_no_bets():
    match = played("next", "next", "holds Red: 4 wheels", "holds Red: 5 wheels", "next", rules=["light"])
    assert table(match, "dealer", "cap") == ("Red", 4)
    assert [(line.round, line.points) for line in match.pad().players[0].lines] == [(1, 2), (3, 3)]
    assert refusal(match, "bet Red: 1 A").code == "light"


def test_a_deck_file_takes_vs_cards_with_or_without_a_number():
    faces = ["wheels", "DOOR", "vs", "VS 2", "vs04"]
    deck = deck_of_rows(GAME, "card", faces)
    assert [card.face for card in deck.cards] == ["Wheel", "Door", "VS", "VS 2", "VS 4"]
    assert (deck.counts(), deck.missing()) == ({"Wheel": 1, "Door": 1, "VS": 3}, {})


def test_enrolment_asks_only_for_a_vs_cards_number_and_takes_none():
    box = find_game(GAME).box
    assert [len(box.questions(kind, ())) for kind in box.census] == [0, 0, 1]
    assert [box.answered("VS", {"number": text}, ()) for text in ("3", "")] == [Card("VS 3"), Card("VS")]
    with pytest.raises(Refusal, match="must be a whole number"):
        box.answered("VS", {"number": "three"}, ())
