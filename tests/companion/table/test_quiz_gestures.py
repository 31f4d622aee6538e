"""A quiz and a game of cards from a file, at the real table."""

import pytest

from companion.table.requests import Sender
from scoring.cards import Card
from tests.support.virtual_time import TimedTable, of_kind


@pytest.fixture
def quiz(home):
    table = TimedTable(home, "quiz")
    table.enter("ask: 200")
    table.wait(1)
    return table


def race(table, *names):
    return [event for name in names for event in table.press(name) + table.wait(0.2)]


def floor(table):
    return table.pad.table["floor"]


def test_the_buzzer_is_dead_until_a_question_is_asked(home):
    table = TimedTable(home, "quiz")
    events = race(table, "Ana")
    assert (table.shown.armed, of_kind(events, "verdict"), floor(table)) == (False, [], None)
    assert "no question is open" in of_kind(events, "note")[0]["text"]
    table.take("ask")
    assert table.shown.armed


def test_the_floor_is_held_however_long_the_host_takes(quiz):
    race(quiz, "Ben")
    quiz.wait(600)
    assert not of_kind(race(quiz, "Ana"), "verdict")
    assert (floor(quiz), quiz.shown.armed) == ("Ben", False)
    quiz.take("right")
    assert (quiz.pad.totals, quiz.shown.armed) == ((0, 200, 0), False)


def test_the_floor_goes_down_the_order_of_presses(quiz):
    race(quiz, "Cy", "Ana", "Ben")
    floors = []
    for _ in range(3):
        floors.append(floor(quiz))
        quiz.take("wrong")
    assert (floors, quiz.pad.table["worth"], quiz.shown.armed) == (["Cy", "Ana", "Ben"], None, False)


def test_with_no_next_presser_the_buzzer_rearms_for_the_rest(quiz):
    race(quiz, "Cy")
    quiz.take("wrong")
    quiz.wait(1)
    assert (quiz.shown.armed, quiz.pad.table["locked_out"]) == (True, ["Cy"])
    race(quiz, "Cy")
    assert floor(quiz) is None
    quiz.wait(4)
    assert len(of_kind(race(quiz, "Ben", "Cy", "Ana"), "verdict")) == 1
    assert (floor(quiz), quiz.shown.armed) == ("Ben", False)
    quiz.take("wrong")
    assert floor(quiz) == "Ana"


@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_a_judgement_that_is_undone_gives_the_floor_back(quiz, verdict):
    race(quiz, "Cy")
    quiz.enter(verdict, "undo")
    quiz.wait(5)
    race(quiz, "Ana")
    assert (floor(quiz), quiz.pad.totals, quiz.shown.armed) == ("Cy", (0, 0, 0), False)


def test_the_floor_outlasts_a_restart(quiz):
    race(quiz, "Cy")
    quiz.resume()
    quiz.wait(5)
    race(quiz, "Ana")
    assert (floor(quiz), quiz.shown.armed) == ("Cy", False)
    quiz.take("wrong")
    assert quiz.shown.armed


def test_the_host_can_pass_the_floor_on_unjudged(quiz):
    race(quiz, "Cy", "Ana")
    quiz.enter("pass-win")
    assert (floor(quiz), quiz.pad.table["locked_out"]) == ("Ana", [])


def test_only_a_hosts_phone_judges(quiz):
    race(quiz, "Cy")
    player, host = Sender("Cy's phone", "player", 2), Sender("Ana's phone", "host", 0)
    assert quiz.table.snapshot(player).view.offer("right") is None
    quiz.take("right", sender=player)
    assert quiz.pad.totals == (0, 0, 0)
    quiz.take("right", sender=host)
    assert quiz.pad.totals == (0, 0, 200)


def test_snap_rearms_itself_even_if_nobody_judges(home):
    table = TimedTable(home, "snap")
    race(table, "Ana")
    table.wait(2.5)
    race(table, "Ben")
    table.take("wrong")
    assert table.pad.totals == (0, -1, 0)


def test_cards_are_tapped_in_turn_on_one_reader_and_the_last_press_scores(home):
    eight, king, ace = cards = [Card(face, f"04A1B2C{n}") for n, face in enumerate(("8S", "KH", "AD"))]
    table = TimedTable(home, "crazy-eights", cards, readers=(), shared=True)
    table.tap(None, eight, eight, king)
    table.press("Ana")
    assert table.prompt.startswith("Ben: tap")
    table.press("Ben")
    table.tap(None, ace, king)
    assert table.pad.table["hands"] == {"Ana": {"8S": 1}, "Ben": {}, "Cy": {"AD": 1, "KH": 1}}
    table.press("Cy")
    assert table.pad.totals == (0, 61, 0)
