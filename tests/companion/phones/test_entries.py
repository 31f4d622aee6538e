"""What only a real page can get wrong: outages, reloads, double taps, and things that move under a finger."""

import time

import pytest

from scoring import Refusal
from tests.support.pace import set_countdowns
from tests.support.phone_games import offer, race
from tests.support.relay import Relay
from tests.support.saved import stored_seats
from tests.support.tables import loaded_match, reopen_match


def double_tap(phone, button, gap):
    """At one place, whatever has come there by the second touch."""
    phone.settled(button)
    box = button.bounding_box()
    for wait in (gap, 0):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(wait)


def test_a_lay_outlives_a_reload_an_outage_and_a_restart(phone, play, owner, application):
    with Relay(play("whale-tale")) as wifi:
        ana = phone(wifi.url).sit("Ana")
        owner.enter("fluke")
        ana.touch("Lay cards", "Seal", "Seal")
        ana.page.reload()
        ana.touch("Seal")
        match_id = application.table.match_id
        application.stop_phones()
        application.close()
        ana.touch("Done")
        ana.see("Seal, Seal, Seal", ".unsent")
        reopen_match(application, match_id).start()
        application.start_phones()
        ana.page.reload()
        ana.see("25", ".tile.own strong")
        ana.page.wait_for_selector(".unsent", state="detached")


def test_a_fluke_that_is_touched_twice_offline_and_by_another_counts_once(phone, play, owner):
    ana = phone(play("whale-tale")).sit("Ana")
    ana.lock(True)
    ana.touch("Fluke", "Fluke")
    owner.enter("fluke")
    ana.lock(False)
    ana.see("the computer has entered 'fluke'", ".refused")
    ana.see("1 of 5 Flukes")
    ana.inspect()


def test_a_half_typed_figure_stays_and_goes_into_its_own_round(phone, play, owner):
    ben = phone(play("any-game")).sit("Ben")
    ben.touch("1: +", "1")
    owner.enter("score")
    ben.page.reload()
    ben.touch("2", "OK")
    ben.button("1: 12").wait_for()


def test_a_minus_begins_a_new_figure(phone, play, owner):
    ana = phone(play("any-game")).sit("Ana")
    owner.enter("points Ana: 3")
    ana.touch("1: 3", "−", "3", "OK")
    ana.see("−3", ".tile.own strong")


def test_a_touch_meant_for_what_another_player_has_just_answered_does_nothing(phone, play, owner):
    ana = phone(play("wheedle")).sit("Ana")
    owner.enter("stop")
    ana.settled(gold := ana.button("Gold", ".question"))
    box = gold.bounding_box()
    owner.enter("centre: Gold")
    ana.page.wait_for_selector(".question", state="detached")
    ana.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    ana.page.locator(".held", has_text="Wood").tap()
    ana.touch("1")
    ana.see("1 card", ".tile.own")
    assert (owner.pad.table["centre"], owner.pad.table["hands"]["Ana"]) == ("Gold", {"Wood": 1})


def test_a_double_tap_on_ones_name_is_no_breach(phone, play, owner):
    ana = phone(play("whale-tale"))
    double_tap(ana, ana.button("Cy"), 0.25)
    ana.touch("Fluke")
    ana.see("1 of 5 Flukes")
    assert owner.moves == ["fluke"]


def test_a_double_tap_on_a_side_is_no_bet(phone, play, owner):
    ben = phone(play("wheels-vs-doors")).sit("Ben")
    owner.enter("start")
    double_tap(ben, ben.button("B", ".question"), 0.25)
    ben.touch("1 chip")
    ben.see("1 on B")
    assert owner.moves == ["start", "back Ben: B", "bet Ben: 1 B"]


@pytest.mark.parametrize("gap", [0.05, 0.6, 1.1])
def test_a_double_tap_on_wrong_judges_one_player(phone, play, owner, application, gap):
    url = play("quiz")
    ana, ben, cy = (phone(url).sit(name) for name in ("Ana", "Ben", "Cy"))
    application.phones.make_host("Ana")
    owner.enter("ask")
    race(ben)
    cy.press()
    double_tap(ana, ana.button("Wrong"), gap)
    ana.touch("Right")
    ana.see("1", ".tile:nth-child(3) strong")


def test_a_touch_on_the_pad_corrects_a_past_round_once_the_host_agrees(phone, play, owner, application):
    url = play("wheedle")
    ana, ben = phone(url).sit("Ana"), phone(url).sit("Ben")
    application.phones.make_host("Ana")
    for line in ("stop", "figure Ben: 20", "score"):
        owner.enter(line)
    ben.touch("Scores")
    ben.page.locator(".sheet .pad-entry", has_text="Ben").tap()
    assert ben.page.locator(".sheet input").input_value() == "20"
    ben.touch("2", "1", "OK", "Yes, ask the host")
    ana.touch("A player asks for a change")
    ana.see("Ben: 20 → 21")
    ana.touch("Yes, keep it")
    ben.see("21", ".tile.own strong")


def test_a_hand_is_picked_in_an_outage_and_is_kept_when_a_card_turns_out_to_be_anothers(phone, play):
    url = play("hearts")
    ana, ben = phone(url).sit("Ana"), phone(url).sit("Ben")
    ana.touch("Choose the cards", "Q♠\ufe0e", "Done")
    ben.see("done", ".tile:nth-child(1)")
    ben.lock(True)
    ben.touch("Choose the cards", "2♥\ufe0e", "Q♠\ufe0e")
    ben.lock(False)
    ben.touch("Done", "No", "Remove Q♠\ufe0e", "Done")
    ana.see("done", ".tile:nth-child(2)")
    ben.see("2♥", ".ledger")


def test_the_host_enters_for_a_player_whose_phone_lies_idle(phone, play):
    url = play("wheels-vs-doors", ("Ana", "Ben"))
    ana, ben = phone(url).sit("Ana"), phone(url).sit("Ben")
    ana.touch("3 wheels", "Enter for Ben", "2 wheels")
    ben.see("2", ".tile.own strong")


def test_the_breached_card_can_be_chosen_after_the_countdown(phone, play, owner, monkeypatch):
    set_countdowns(monkeypatch, breach=100)  # at the tests' pace, long enough to open the picker
    cy = phone(play("whale-tale")).sit("Cy")
    owner.enter("breach Cy")
    offer(cy, "Say which card it was")
    cy.see("Draw in turn")
    cy.touch("Penguin")
    cy.see("Penguin is no whale")


def leave_for_a_rematch(owner, application, *lines):
    for line in lines:
        owner.enter(line)
    application.rematch().start()


def totals_of_the_first_match(application):
    return tuple(seat.total for seat in stored_seats(application.home)[1])


def test_a_hand_that_waited_past_the_end_of_its_match_counts_there_and_all_are_told(
    phone, play, owner, application
):
    url = play("hearts")
    ana, cy = phone(url).sit("Ana"), phone(url).sit("Cy")
    cy.lock(True)
    cy.touch("Choose the cards", "Q♠\ufe0e", "Done")
    leave_for_a_rematch(owner, application, "hand Ana: 2H, 3H", "score", "end")
    cy.lock(False)
    ana.see("Cy: 0 → 13, Ben wins", ".asking")
    assert totals_of_the_first_match(application) == (2, 0, 13)
    assert cy.totals == ["0", "0", "0"]
    ana.inspect()
    ana.keep_pictures("late news")
    ana.touch("OK")
    ana.page.wait_for_selector(".asking", state="detached")


def test_an_entry_from_long_before_the_end_of_its_match_goes_to_the_host(phone, play, owner, application):
    url = play("any-game")
    ana, ben = phone(url).sit("Ana"), phone(url).sit("Ben")
    ben.lock(True)
    ben.touch("1: +", "7", "OK")
    leave_for_a_rematch(owner, application, *["points Ana: 1", "score"] * 3, "end")
    ben.lock(False)
    ben.see("The host is asked to keep Ben's late entry for round 1", ".asking")
    assert totals_of_the_first_match(application) == (3, 0, 0)
    ana.touch("Look at it", "Yes, keep it")
    ben.see("Ben: 0 → 7, Ben wins", ".asking")
    assert totals_of_the_first_match(application) == (3, 7, 0)


def test_a_half_typed_figure_outlives_its_match_but_an_untouched_question_does_not(
    phone, play, owner, application
):
    url = play("any-game")
    ana, ben = phone(url).sit("Ana"), phone(url).sit("Ben")
    ana.touch("1: +")
    ben.touch("1: +", "1")
    leave_for_a_rematch(owner, application, "points Cy: 5", "end")
    ana.page.wait_for_selector(".sheet", state="detached")
    ben.see("This is for the earlier match")
    ben.touch("2", "OK")
    ana.see("Ben: 0 → 12", ".asking")
    assert totals_of_the_first_match(application) == (0, 12, 5)


def test_no_phone_writes_into_an_earlier_match_for_a_seat_that_is_not_its_own(
    scripted, play, owner, application
):
    url = play("any-game")
    _, ben = scripted(url).sit("Ana"), scripted(url).sit("Ben")
    first = {"table": ben.room["table"], "occasion": ben.table["occasion"]}
    leave_for_a_rematch(owner, application, "points Cy: 5", "end")
    for seat in (0, 2, None, 9):
        assert ben.take("points:0", "9", seat=seat, **first)["refusal"]["code"] == "not-allowed"
    assert ben.take("points:1", "9", table="1")["refusal"]["code"] == "stale"
    assert totals_of_the_first_match(application) == (0, 0, 5)


def test_all_hear_that_a_late_entry_was_refused_but_not_why_until_it_is_put_right(
    scripted, play, owner, application
):
    url = play("any-game")
    ana, ben = scripted(url).sit("Ana"), scripted(url).sit("Ben")
    first = {"table": ben.room["table"], "occasion": ben.table["occasion"]}
    leave_for_a_rematch(owner, application, "points Cy: 5", "end")
    assert "refusal" in ben.take("points:1", "77 secret", serial=1, **first)
    assert "field" in ana.take("points:0", serial=1, **first)
    assert [each["text"].partition(": ")[2] for each in ana.room["late"]] == [
        "An entry from Ben's phone is not counted; that phone says why."
    ]
    ben.take("points:1", "7", serial=2, **first)
    assert "not counted" not in ben.room["late"][0]["text"]


def test_a_match_that_gains_a_late_entry_while_it_is_being_opened_is_not_written_over(
    scripted, play, owner, application
):
    ben = scripted(play("any-game")).sit("Ben")
    first = {"table": ben.room["table"], "occasion": ben.table["occasion"]}
    owner.enter("points Cy: 5")
    application.close()
    loaded = loaded_match(application.home, first["table"])
    ben.take("points:1", "7", serial=1, **first)
    with pytest.raises(Refusal, match="open it again"):
        application.open(loaded)
    assert totals_of_the_first_match(application) == (0, 7, 5)


def test_the_host_is_led_to_the_cards_of_those_with_no_phone_and_to_nobody_elses(phone, play, owner):
    url = play("uno", ("Ana", "Ben", "Cy", "Di"))
    ana, _, di = (phone(url).sit(name) for name in ("Ana", "Ben", "Di"))
    di.touch("Choose the cards", "Reverse", "Done")
    ana.touch("I have no cards", "Enter for Cy", "Cy: Choose the cards", "4", "Done")
    ana.see("4", ".ledger")
    ana.page.wait_for_selector(".sheet", state="detached")
    ana.inspect()
    ana.touch("Somebody has no cards", "Ben")
    ana.see("something is wrong")


def test_a_question_that_the_table_no_longer_asks_is_closed_once_it_is_answered(phone, play, owner):
    ana = phone(play("whale-tale")).sit("Ana")
    owner.enter("fluke")
    ana.touch("Menu", "Finish the match as it stands")
    ana.see("What becomes of it?")
    for name in ("Ana", "Ben", "Cy"):
        owner.enter(f"done {name}")
    ana.touch("Count it")
    ana.see("Nothing has changed", ".refused")
    ana.page.wait_for_selector(".sheet", state="detached")
