from scoring.cards import Card
from tests.support.virtual_time import TimedTable, of_kind


def race(table, *names, gap=0.1):
    events = []
    for name in names:
        events += table.down(name) + table.wait(gap) + table.up(name)
    return events + table.wait(0.1)


def test_the_buzzer_rearms_after_two_quiet_seconds_and_shows_it(home):
    table = TimedTable(home, "any-game")
    race(table, "Ana")
    table.wait(1.5)
    assert of_kind(table.press("Ben"), "late")
    table.wait(1.8)
    assert not table.shown.armed
    table.wait(0.2)
    assert table.shown.armed
    assert of_kind(race(table, "Ben"), "verdict")[0]["first"] == "Ben"


def test_a_leant_on_button_is_one_press_and_flagged(home):
    table = TimedTable(home, "any-game")
    assert len(of_kind(table.down("Cy") + table.wait(10), "verdict")) == 1
    assert [seat.stuck for seat in table.shown.seats] == [False, False, True]
    assert [press["player"] for press in of_kind(race(table, "Ana"), "verdict")[0]["presses"]] == ["Ana"]
    table.wait(3)
    assert not of_kind(table.up("Cy") + table.wait(1), "pad")
    assert not table.shown.seats[2].stuck


def test_the_win_is_passed_down_the_order_and_undo_voids_it(home):
    table = TimedTable(home, "wheedle")
    table.enter("deal")
    race(table, "Ben", "Cy", "Ana")
    stops = [
        table.enter(line)[0]["table"]["stop"] for line in ("pass-win", "pass-win", "undo", "undo", "undo")
    ]
    assert stops == ["Cy", "Ana", "Cy", "Ben", None]
    assert (table.shown.armed, table.shown.verdict) == (True, None)
    assert table.enter("pass-win")[0]["code"] == "no-race"


def test_a_handicap_lets_a_slower_child_win(home):
    table = TimedTable(home, "any-game")
    table.enter("handicap Ana: 300")
    assert of_kind(race(table, "Ana", "Cy", gap=0.2), "verdict")[0]["first"] == "Cy"
    assert "handicap Ana: 300" in table.stored.record()


def test_the_table_decides_a_photo_finish_if_it_wants_to(home):
    table = TimedTable(home, "wheedle", rules=["ask-on-photo-finish"])
    table.enter("deal")
    events = race(table, "Ben", "Cy", gap=0.001)
    assert (len(of_kind(events, "verdict")), of_kind(events, "pad")) == (1, [])
    assert "Ben or Cy" in table.prompt
    table.wait(5)
    assert not of_kind(table.press("Ana"), "pad")
    assert of_kind(table.press("Cy"), "pad")[0]["table"]["stop"] == "Cy"


def test_arm_opens_the_next_race_at_once(home):
    table = TimedTable(home, "any-game")
    race(table, "Ana")
    table.enter("arm")
    assert of_kind(race(table, "Ben"), "verdict")[0]["first"] == "Ben"


def test_an_unknown_tag_changes_nothing_and_is_enrolled_on_the_spot(home):
    sheep, stranger = Card("Sheep", "04000001"), Card("Fish", "04000002")
    table = TimedTable(home, "wheedle", (sheep,))
    table.enter("stop")
    errors = of_kind(table.tap("Ben", sheep, stranger, sheep), "error")
    assert [(error["code"], error["line"]) for error in errors] == [("unknown-tag", None)]
    assert table.pad.table["hands"]["Ben"] == {"Sheep": 1}
    table.take("enrol", "Fish")
    table.resume()
    assert table.pad.table["hands"]["Ben"] == {"Sheep": 1, "Fish": 1}
    assert of_kind(table.tap("Cy", stranger), "scan")[0]["card"] == "Fish"
