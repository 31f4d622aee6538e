"""Photographs at the live table: the same rules as taps, one entry, and no secret given away."""

import threading
import time
from dataclasses import replace

import pytest

from companion.application import Application
from companion.table.events import Ruled
from companion.table.photo_questions import MORE_CARDS, SAME_CARDS
from companion.table.requests import (
    Accepted,
    CountPhoto,
    Enter,
    NameSticker,
    Options,
    PressKey,
    Sender,
)
from scoring import replay
from scoring.cards import Card
from tests.support.commands import (
    stored_pad,
)
from tests.support.headless_thread import HeadlessThread
from tests.support.photos import markers_of, photo_of, printed_deck, reading_waits_for, save_printed
from tests.support.saved import saved_deck
from tests.support.tables import open_match
from tests.support.virtual_time import TimedTable, of_kind

WHEEDLE = printed_deck("wheedle")
PHONES = [Sender("a phone", "player", seat) for seat in range(3)]


def marked(*faces):
    return [Card(face, marker=marker) for marker, face in enumerate(faces)]


def heap_cards():
    items = [Card(coins, details={"coins": coins}) for coins in "112233"]
    others = [Card("Nothing"), Card("Peru"), Card("Leadership")]
    return [replace(card, marker=marker) for marker, card in enumerate([*items, *others])]


def photo(table, seat, markers, added=(), offer=""):
    return table.request(CountPhoto(seat, tuple(markers), tuple(added), offer), PHONES[seat])


def subjects(table):
    return [table.table.snapshot(phone).photo_subject for phone in PHONES]


def hands(table):
    return table.pad.table["hands"]


@pytest.fixture
def wheedle(home):
    table = TimedTable(home, "wheedle", WHEEDLE.cards, readers=())
    table.enter("stop Ben")
    return table


def test_a_photograph_is_one_entry(wheedle):
    events = photo(wheedle, 1, markers_of(WHEEDLE, Sheep=4, Gold=2), [Card("Gold")])
    assert [event["event"] for event in events] == ["scan"] * 7 + ["pad"]
    assert (events[-1]["said"], hands(wheedle)["Ben"]) == (
        "Ben: 7 cards counted from a photograph.",
        {"Sheep": 4, "Gold": 3},
    )
    wheedle.enter("undo")
    assert (hands(wheedle)["Ben"], wheedle.pad.table["stop"]) == ({}, "Ben")
    wheedle.enter("redo")
    wheedle.resume()
    assert hands(wheedle)["Ben"] == {"Sheep": 4, "Gold": 3}


def test_only_the_starters_single_card_is_the_centre(wheedle):
    assert subjects(wheedle) == ["the centre card", "your hand", "your hand"]
    photo(wheedle, 0, markers_of(WHEEDLE, Fish=3))
    photo(wheedle, 1, markers_of(WHEEDLE, Wood=1))
    assert (wheedle.pad.table["centre"], hands(wheedle)["Ana"]) == (None, {"Fish": 3})
    photo(wheedle, 0, markers_of(WHEEDLE, Bricks=1))
    assert (wheedle.pad.table["centre"], subjects(wheedle)[0]) == ("Bricks", "your hand")


def test_a_card_with_a_tag_and_a_marker_counts_once(home):
    cards = [Card("Gold", "04000001", marker=0), Card("Gold", marker=1), Card("Gold", marker=2)]
    table = TimedTable(home, "wheedle", cards)
    table.enter("stop Ana", "centre: Wood")
    table.tap("Ben", cards[0])
    assert (
        "1 card counted from a photograph. 1 more changed nothing." in photo(table, 1, [0, 1, 1])[-1]["said"]
    )
    assert "already counted" in photo(table, 1, [0, 1])[-1]["said"]
    table.tap("Ben", Card("Gold", "04000002"))
    table.take("enrol", "Gold, with printed sticker 1")
    assert (hands(table)["Ben"], table.stored.deck.find("04000002").marker) == ({"Gold": 2}, 1)
    table.request(CountPhoto(2, (1, 2), answers=("Yes, move it to Cy",)))
    assert (hands(table)["Ben"], hands(table)["Cy"]) == ({"Gold": 1}, {"Gold": 2})


@pytest.mark.parametrize(
    ("answers", "totals"),
    [
        (["No, leave it out"], (25, 5, 0)),
        (["Yes, move it to Ben"], (5, 25, 0)),
        (["Only some of them", "No, leave it out", "Yes, move it to Ben"], (10, 10, 0)),
    ],
)
def test_a_neighbours_cards_in_the_picture_move_only_if_the_player_says_so(home, answers, totals):
    table = TimedTable(home, "whale-tale", marked(*["Shark"] * 4), readers=())
    table.enter("fluke")
    photo(table, 0, [0, 1, 2])
    photo(table, 1, [1, 2, 3])
    assert table.reply.text == "Counted elsewhere: 2 × Shark for Ana. Is that Ben's?"
    table.request(CountPhoto(1, (1, 2, 3), answers=tuple(answers)), PHONES[1])
    assert table.pad.totals == totals


@pytest.mark.parametrize(
    ("answer", "sheep"), [("No, leave it out", {}), ("Yes, count it for Cy", {"Sheep": 1})]
)
def test_a_sticker_is_remembered_after_a_count_is_typed_over_it(wheedle, answer, sheep):
    wheedle.enter("centre: Gold")
    photo(wheedle, 0, anas := markers_of(WHEEDLE, Sheep=3))
    wheedle.enter("count Ana: 4 Sheep")
    photo(wheedle, 2, cys := (*markers_of(WHEEDLE, Bricks=3), anas[0]))
    assert wheedle.reply.text == "Shown earlier: 1 × Sheep by Ana. Was that meant to be in the picture?"
    wheedle.request(CountPhoto(2, cys, answers=(answer,)), PHONES[2])
    assert hands(wheedle) == {"Ana": {"Sheep": 4}, "Ben": {}, "Cy": {"Bricks": 3, **sheep}}


def test_cards_that_are_dealt_again_are_not_asked_about(wheedle):
    wheedle.enter("centre: Gold")
    photo(wheedle, 0, sheep := markers_of(WHEEDLE, Sheep=3))
    wheedle.enter("score", "stop Ana", "centre: Gold")
    photo(wheedle, 2, sheep)
    assert hands(wheedle)["Cy"] == {"Sheep": 3}


@pytest.mark.parametrize(
    ("side", "stray", "own", "held"),
    [("B", 0, 4, (1, 1)), ("A", 0, 6, (2, 2)), ("A", 3, 6, (2, 2))],
    ids=["giving back", "drawing", "drawing beside its own"],
)
def test_a_card_that_a_team_has_held_since_an_earlier_question_is_asked_about(home, side, stray, own, held):
    cards = marked("Wheel", "Wheel", "Door", "Door", "Door", "Wheel", "Wheel")
    table = TimedTable(home, "wheels-vs-doors", cards, players=("Ana", "Ben"), readers=())
    photo(table, 0, [0, 1, 2])
    photo(table, 1, [3, 4, 5])
    table.enter(f"bet Ben: 2 {side}", "bet Ana: 2 A", "answer: A")
    assert table.table.snapshot(PHONES[1]).photo_subject == f"your {'new' if side == 'A' else 'lost'} cards"
    photo(table, 1, [stray, own])
    assert table.reply.text.startswith("Shown earlier: 1 × ")
    table.request(CountPhoto(1, (stray, own), answers=("No, leave it out",)), PHONES[1])
    assert tuple(table.pad.table["holdings"]["Ben"].values()) == held


def test_one_refused_card_refuses_the_whole(wheedle):
    wheedle.enter("hand Cy: 4 Wood")
    note, error = photo(wheedle, 1, markers_of(WHEEDLE, Bricks=3, Wood=2))
    assert note["text"].endswith("Cy has 4")
    assert (error["event"], hands(wheedle)["Ben"]) == ("error", {})


def test_a_photograph_that_nobody_asked_for_counts_nothing(home):
    table = TimedTable(home, "wheedle", WHEEDLE.cards, readers=())
    assert subjects(table) == [None] * 3
    assert [event["code"] for event in photo(table, 0, [1, 2])] == ["out-of-phase"]
    table.enter("stop Ana")
    assert table.request(CountPhoto(0, (1, 2)), PHONES[1])[0]["code"] == "not-allowed"
    assert photo(table, 0, [1, 500])[0]["code"] == "unknown-marker"
    table.enter("end")
    assert photo(table, 0, [1, 2])[0]["code"] == "finished"


def test_a_deck_with_no_printed_stickers_offers_the_camera_too(home):
    table = TimedTable(home, "wheedle", [Card("Gold", "04000001")])
    table.enter("stop Ana")
    assert subjects(table) == ["the centre card", "your hand", "your hand"]


def test_whale_tale_lays_a_photograph_in_a_flukes_window(home):
    table = TimedTable(home, "whale-tale", marked("Sei L3", "Sei R4", "Shark", "Net"), readers=())
    assert subjects(table) == [None] * 3
    table.enter("fluke")
    assert subjects(table) == ["your laid cards"] * 3
    assert photo(table, 1, [0, 1, 2, 3])[0]["code"] == "not-a-species"
    photo(table, 1, [0, 1], [Card("Shark")])
    typed = TimedTable(home, "whale-tale", readers=())
    typed.enter("fluke", "lay Ben: Sei L3, Sei R4, Shark")
    assert table.pad.totals == typed.pad.totals == replay(table.stored.record()).totals != (0, 0, 0)


def test_more_cards_than_are_owed_are_refused(home):
    table = TimedTable(home, "wheels-vs-doors", marked("Wheel", "Wheel", "Door", "Door"), readers=())
    assert photo(table, 0, range(4))[0]["code"] == "too-many"
    assert len(of_kind(photo(table, 0, range(3)), "scan")) == 3
    assert subjects(table) == [None, "your cards", "your cards"]


def test_nobody_else_can_tell_one_photographed_bid_from_another(home):
    seen = []
    for markers, added in (([0], []), ([6], []), ([2, 4, 6, 7], [Card("1")])):
        table = TimedTable(home, "heap-of-trouble", heap_cards(), readers=())
        events = photo(table, 0, markers, added)
        others = [table.table.snapshot(sender) for sender in (PHONES[1], Sender("the screen"))]
        seen.append((events, others, table.stored.match.listing()))
    assert seen[0] == seen[1] == seen[2]
    table.enter("bid Ben: 1", "bid Cy: nothing")
    assert table.stored.match.listing()[0] == "bid Ana: 2, 3, 1"


def test_one_undo_takes_back_a_photographed_bid(home):
    table = TimedTable(home, "heap-of-trouble", heap_cards(), readers=())
    photo(table, 0, [0, 1])
    table.enter("undo")
    photo(table, 0, [4])
    table.enter("bid Ben: 1", "bid Cy: nothing")
    assert table.stored.match.listing()[0] == "bid Ana: 3"


def test_opening_hands_are_photographed_only_when_meant(home):
    table = TimedTable(home, "heap-of-trouble", heap_cards(), readers=())
    photo(table, 0, range(5), offer="opening:0")
    assert subjects(table)[1] == "your five cards"
    assert photo(table, 1, range(4))[0]["code"] == "bad-hand"
    photo(table, 1, range(1, 6))
    assert table.stored.match.listing() == ["opening Ana: 1, 1, 2, 2, 3", "opening Ben: 1, 2, 2, 3, 3"]


def test_an_opening_hand_that_is_short_or_late_is_not_taken_for_a_bid(home):
    table, leadership = TimedTable(home, "heap-of-trouble", heap_cards(), readers=()), 8
    assert photo(table, 0, [*range(4), leadership])[0]["code"] == "bad-hand"
    table.enter("bid Ben: 1")
    assert photo(table, 0, [*range(5), leadership])[0]["code"] == "bad-hand"
    table.enter("undo")
    photo(table, 0, [*range(5), leadership])
    assert table.stored.match.listing() == ["opening Ana: 1, 1, 2, 2, 3"]


@pytest.mark.parametrize(("answer", "sharks"), [(SAME_CARDS, 3), (MORE_CARDS, 4)])
def test_whale_tale_asks_about_cards_that_look_like_those_of_an_earlier_fluke(home, answer, sharks):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Shark", "breach Ana", "fluke")
    shown = (Card("Shark"),) * 3
    table.request(CountPhoto(1, (), shown), PHONES[1])
    assert table.reply.text == "1 × Shark in this photograph may be counted already. Are they the same cards?"
    table.request(CountPhoto(1, (), shown, answers=(answer,)), PHONES[1])
    assert table.pad.table["areas"]["Ben"] == ["Shark"] * sharks


def by_face(table, faces, *answers):
    table.request(CountPhoto(1, (), tuple(map(Card, faces)), answers=answers), PHONES[1])
    return table.reply


def test_a_photograph_may_show_one_old_and_one_new_card_of_a_kind(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: 3 Crab", "breach Ana", "fluke")
    by_face(table, ["Crab"] * 2, "Only some of them", "1")
    assert table.pad.table["areas"]["Ben"] == ["Crab"] * 4


def test_a_retake_at_the_final_count_doubles_no_orca_or_block(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Shark", "orca Ben")
    assert by_face(table, ["Orca", "Block"], SAME_CARDS) == Accepted()
    assert by_face(table, ["Orca", "Block"]).text.startswith("1 × Orca and 1 × Block in this photograph")
    by_face(table, ["Orca", "Block", "Block", "Shark"], SAME_CARDS)
    state = table.stored.match.state
    assert (state.holding(1, "Orca"), state.holding(1, "Block")) == (1, 2)
    assert table.pad.table["areas"]["Ben"] == ["Shark"]


@pytest.mark.parametrize(
    ("shown", "answer", "held"), [(1, SAME_CARDS, 1), (1, MORE_CARDS, 2), (2, SAME_CARDS, 2)]
)
def test_a_photographed_orca_may_be_the_one_that_ended_play_or_another(home, shown, answer, held):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Shark", "orca Ben")
    assert by_face(table, ["Orca"] * shown).text.startswith("1 × Orca in this photograph")
    assert by_face(table, ["Orca"] * shown, answer) == Accepted()
    table.resume()
    assert table.stored.match.state.holding(1, "Orca") == held
    assert replay(table.stored.record()).table == table.pad.table


@pytest.mark.parametrize(
    ("answer", "laid"), [("No, do not count it", ["Shark"]), ("Yes, count it", ["Shark", "Krill"])]
)
def test_an_animal_in_a_hand_at_the_final_count_scores_only_if_it_was_laid(home, answer, laid):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Shark", "orca Ana")
    assert by_face(table, ["Krill", "Block"]).text == "Not entered yet: 1 × Krill. Did Ben lay that in play?"
    by_face(table, ["Krill", "Block"], answer)
    assert (table.pad.table["areas"]["Ben"], table.stored.match.state.holding(1, "Block")) == (laid, 1)


def test_a_photograph_at_the_final_count_may_mix_laid_and_held_animals(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Shark", "orca Ana")
    assert subjects(table) == ["your Orcas and Blocks"] * 3
    by_face(table, ["Shark", "Shark", "Shark", "Krill"], SAME_CARDS, "Only some of them", "0", "1")
    assert table.pad.table["areas"]["Ben"] == ["Shark", "Shark"]


def test_a_table_that_only_counts_at_the_end_is_asked_only_about_what_looks_like_a_hand(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("close")
    assert subjects(table) == ["your laid cards"] * 3
    assert by_face(table, ["Krill", "Block"]).text.startswith("Not entered yet: 1 × Krill.")
    assert by_face(table, ["Shark"]) == Accepted()


def test_an_orca_that_is_entered_already_still_betrays_a_hand(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("close")
    by_face(table, ["Shark"] * 3)
    assert by_face(table, ["Shark"] * 3 + ["Orca"], SAME_CARDS) == Accepted()
    assert by_face(table, ["Orca", "Krill"], SAME_CARDS).text.startswith("Not entered yet: 1 × Krill.")
    assert by_face(table, ["Orca", "Krill"], SAME_CARDS, "No, do not count it", "Yes, keep it") == Accepted()
    assert (table.pad.totals, table.stored.match.state.holding(1, "Orca")) == ((0, 25, 0), 1)


@pytest.mark.parametrize(
    ("markers", "answer", "held"), [((0,), SAME_CARDS, 1), ((0,), MORE_CARDS, 2), ((0, 1), SAME_CARDS, 2)]
)
def test_an_orca_with_a_sticker_may_be_the_one_that_ended_play_or_another(home, markers, answer, held):
    table = TimedTable(home, "whale-tale", marked("Orca", "Orca"), readers=())
    table.enter("fluke", "lay Ben: Shark", "orca Ben")
    photo(table, 1, markers)
    assert table.reply.text.startswith("1 × Orca in this photograph")
    table.request(CountPhoto(1, markers, (), answers=(answer,)), PHONES[1])
    assert table.stored.match.state.holding(1, "Orca") == held
    assert replay(table.stored.record()).table == table.pad.table


def test_a_sticker_is_asked_about_only_if_it_may_be_on_a_card_that_was_entered_without_it(home):
    table = TimedTable(home, "whale-tale", marked("Shark", "Shark", "Crab", "Crab"), readers=())
    table.enter("fluke", "lay Ben: Shark")
    photo(table, 2, [2])
    table.enter("breach Ana", "fluke")
    photo(table, 2, [2, 3])
    photo(table, 1, [0, 1])
    assert table.reply.text.startswith("1 × Shark in this photograph")
    table.request(CountPhoto(1, (0, 1), (), answers=(SAME_CARDS,)), PHONES[1])
    assert table.pad.table["areas"] == {"Ana": [], "Ben": ["Shark"] * 2, "Cy": ["Crab"] * 2}


def test_an_old_sticker_in_the_picture_does_not_stand_for_a_card_that_was_just_typed(home):
    table = TimedTable(home, "whale-tale", marked("Shark", "Shark"), readers=())
    table.enter("fluke")
    photo(table, 1, [0])
    table.enter("breach Ana", "fluke", "lay Ben: Shark")
    photo(table, 1, [0, 1])
    assert table.pad.table["areas"]["Ben"] == ["Shark"] * 2


@pytest.mark.parametrize(("word", "laid"), [("held", ["Shark"]), ("laid", ["Shark", "Krill"])])
def test_a_photo_line_at_the_final_count_must_say_whether_an_animal_was_laid(home, tmp_path, word, laid):
    save_printed(home, deck := printed_deck("whale-tale"))
    (hand := tmp_path / "hand.jpg").write_bytes(photo_of(markers_of(deck, Shark=1, Krill=1, Orca=1)))
    with HeadlessThread("play", "whale-tale", "--players", "Ana,Ben") as table:
        for line in ("fluke", "lay Ben: Shark", "orca Ben"):
            table.enter(line)
        assert table.enter(f"photo Ben: {hand}")["code"] == "again-or-more"
        for unclear in ("again", "again, laid, held"):
            assert table.enter(f"photo Ben: {hand}, {unclear}")["code"] == "laid-or-held"
        after = table.enter(f"photo Ben: {hand}, {word}, Again")["table"]
        assert (after["areas"]["Ben"], after["holds"]["Ben"]["Orca"]) == (laid, 1)


def test_the_final_count_takes_a_photograph_of_cards_from_several_flukes(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Shark", *["breach Ana", "fluke"] * 4, "lay Ben: Krill")
    table.enter("done Ana", "done Ben", "done Cy")
    assert by_face(table, ["Shark", "Krill", "Block"], SAME_CARDS) == Accepted()
    assert table.pad.table["areas"]["Ben"] == ["Shark", "Krill"]
    assert table.stored.match.state.holding(1, "Block") == 1


def test_the_final_count_after_the_last_fluke_takes_a_forgotten_lay_of_another_colour(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter(*["breach Ana", "fluke"] * 5, "lay Ben: Shark", "done Ana", "done Ben", "done Cy")
    assert by_face(table, ["Krill"], "Yes, count it") == Accepted()
    assert table.pad.table["areas"]["Ben"] == ["Shark", "Krill"]


@pytest.mark.parametrize(("answer", "gold"), [(SAME_CARDS, 1), (MORE_CARDS, 2)])
def test_a_photographed_card_may_be_one_that_was_typed_or_its_copy(wheedle, answer, gold):
    wheedle.enter("hand Ben: Gold")
    assert by_face(wheedle, ["Gold"]).text.startswith("1 × Gold in this photograph")
    by_face(wheedle, ["Gold"], answer)
    assert hands(wheedle)["Ben"] == {"Gold": gold}


def test_a_retake_puts_a_card_right_after_the_hand_was_handed_in_and_others_went_on(wheedle):
    by_face(wheedle, ["Gold"])
    by_face(wheedle, ["Gold", "Fish"], SAME_CARDS)
    wheedle.enter("done Ben", "hand Cy: Wood")
    assert by_face(wheedle, ["Gold", "Wood"], SAME_CARDS, "No, take it back") == Accepted()
    wheedle.resume()
    assert hands(wheedle) == {"Ana": {}, "Ben": {"Gold": 1, "Wood": 1}, "Cy": {"Wood": 1}}


@pytest.mark.parametrize(
    ("game", "before", "retake"),
    [("rummy", ["KH", "5S", "AD"], ["KH", "5S", "9C"]), ("wheels-vs-doors", ["Wheel", "Door"], ["Wheel"])],
)
def test_undo_brings_back_what_a_retake_took_back(home, game, before, retake):
    table = TimedTable(home, game, readers=())
    by_face(table, before)
    answers = [SAME_CARDS] * (game != "rummy")
    by_face(table, retake, *answers, "No, take it back")
    assert sorted(table.table.snapshot(PHONES[1]).cards_entered) == sorted(retake)
    assert replay(table.stored.record()).table == table.pad.table
    table.enter("undo Ben")
    assert sorted(table.table.snapshot(PHONES[1]).cards_entered) == sorted(before)


def test_a_retake_of_a_new_card_beside_an_older_one_is_asked_one_question_about_both(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: 2 Krill", "fluke")
    by_face(table, ["Krill"], MORE_CARDS)
    assert by_face(table, ["Krill"] * 2).text.startswith("2 × Krill in this photograph")
    assert by_face(table, ["Krill"] * 2, SAME_CARDS, "Yes, keep it") == Accepted()
    assert table.pad.totals == (0, 25, 0)


def test_new_cards_that_come_too_late_are_refused_even_beside_an_old_one(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: Krill", "fluke", "action Cy: Study")
    assert by_face(table, ["Krill"] * 2, SAME_CARDS).code == "out-of-phase"


def test_a_photograph_of_nothing_new_is_not_refused_for_an_action_card(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "close")
    assert by_face(table, ["Krill", "Steal"], "No, do not count it") == Accepted()
    assert table.pad.table["areas"]["Ben"] == []


@pytest.mark.parametrize(("answer", "grain"), [(SAME_CARDS, 3), (MORE_CARDS, 4)])
def test_a_card_whose_sticker_is_hidden_in_a_retake_may_be_counted_already(wheedle, answer, grain):
    photo(wheedle, 1, markers := markers_of(WHEEDLE, Grain=3))
    retake = CountPhoto(1, tuple(markers[:2]), (Card("Grain"),))
    wheedle.request(retake, PHONES[1])
    assert wheedle.reply.text.startswith("3 × Grain in this photograph")
    wheedle.request(replace(retake, answers=(answer, "Yes, keep it")[: grain - 2]), PHONES[1])
    assert (wheedle.reply, hands(wheedle)["Ben"]) == (Accepted(), {"Grain": grain})


@pytest.mark.parametrize(
    ("answer", "hand"), [("Yes, keep it", {"Sheep": 6, "Gold": 1}), ("No, take it back", {"Sheep": 5})]
)
def test_a_photograph_of_a_typed_hand_asks_about_the_typed_cards_that_it_lacks(wheedle, answer, hand):
    wheedle.enter("hand Ben: 6 Sheep, Gold")
    assert "1 × Sheep and 1 × Gold" in by_face(wheedle, ["Sheep"] * 5, SAME_CARDS).text
    by_face(wheedle, ["Sheep"] * 5, SAME_CARDS, answer)
    assert hands(wheedle)["Ben"] == replay(wheedle.stored.record()).table["hands"]["Ben"] == hand


def test_a_retake_that_repeats_only_some_cards_is_asked_about_the_rest(wheedle):
    by_face(wheedle, ["Gold", "Fish", "Wood"])
    retake, some = ["Gold", "Fish", "Sheep"], ("Only some of them", "1", "0")
    assert "counted before: 1 × Fish and 1 × Wood." in by_face(wheedle, retake, *some).text
    by_face(wheedle, retake, *some, "No, take it back")
    assert hands(wheedle)["Ben"] == {"Gold": 1, "Fish": 1, "Sheep": 1}


def test_a_retake_may_keep_some_of_the_rest_however_often_they_were_photographed(wheedle):
    by_face(wheedle, ["Gold", "Fish", "Wood"])
    by_face(wheedle, ["Gold", "Fish", "Wood"], SAME_CARDS)
    by_face(wheedle, ["Gold"], SAME_CARDS, "Only some of them", "0", "1")
    wheedle.resume()
    assert hands(wheedle)["Ben"] == {"Gold": 1, "Wood": 1}


def test_the_centre_card_stays_there_when_it_gets_into_the_picture_of_a_hand(wheedle):
    centre, own = markers_of(WHEEDLE, Sheep=2)
    photo(wheedle, 0, [centre])
    photo(wheedle, 1, [centre, own])
    assert wheedle.reply.text == "Counted elsewhere: 1 × Sheep for the centre. Is that Ben's?"
    wheedle.request(CountPhoto(1, (centre, own), answers=("No, leave it out",)), PHONES[1])
    assert (wheedle.pad.table["centre"], hands(wheedle)["Ben"]) == ("Sheep", {"Sheep": 1})


@pytest.mark.parametrize(("answer", "sharks"), [("Yes, keep it", 4), ("No, take it back", 3)])
def test_a_retake_with_stickers_may_leave_out_a_card_that_got_into_the_first(home, answer, sharks):
    table = TimedTable(home, "whale-tale", marked(*["Shark"] * 4), readers=())
    table.enter("fluke")
    photo(table, 1, [0])
    table.enter("breach Ana", "fluke")
    photo(table, 1, [1, 2])
    photo(table, 1, [0, 1, 3])
    assert table.reply.text == "Not in this photograph, but counted before: 1 × Shark. Does that still count?"
    table.request(CountPhoto(1, (0, 1, 3), answers=(answer,)), PHONES[1])
    assert table.pad.table["areas"]["Ben"] == ["Shark"] * sharks


@pytest.mark.parametrize(("word", "grain"), [("", 3), (", keep", 3), (", more", 3), (", only", 2)])
def test_a_photo_line_says_what_becomes_of_stickers_that_a_retake_lacks(home, tmp_path, word, grain):
    save_printed(home, WHEEDLE)
    markers, first, second = markers_of(WHEEDLE, Grain=3), tmp_path / "a.jpg", tmp_path / "b.jpg"
    first.write_bytes(photo_of(markers))
    second.write_bytes(photo_of(markers[1:]))
    with HeadlessThread("play", "wheedle", "--players", "Ana,Ben,Cy") as table:
        table.enter("stop Ana")
        table.enter(f"photo Ben: {first}")
        assert table.enter(f"photo Ben: {second}, again")["code"] == "keep-or-only"
        assert table.enter(f"photo Ben: {second}{word}")["table"]["hands"]["Ben"] == {"Grain": grain}


def test_a_retake_of_a_whole_area_may_have_a_card_fewer(home):
    table, whale = TimedTable(home, "whale-tale", readers=()), ["Sei L3", "Sei R5"]
    table.enter("fluke", "lay Ben: Sei L3, Sei R5, Shark", "breach Ana", "fluke")
    by_face(table, [*whale, *["Shark"] * 3], SAME_CARDS)
    assert by_face(table, [*whale, "Shark", "Shark"], SAME_CARDS, "No, remove it") == Accepted()
    assert table.pad.totals == replay(table.stored.record()).totals == (0, 45, 0)


def test_a_retake_may_swap_a_lay_for_one_of_another_colour(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke")
    by_face(table, ["Shark"])
    by_face(table, ["Krill"], "No, take it back")
    assert table.pad.table["areas"]["Ben"] == ["Krill"]


def test_a_retake_at_the_final_count_may_take_a_stray_orca_back(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "orca Ana")
    by_face(table, ["Orca", "Block"])
    by_face(table, ["Block"], SAME_CARDS, "No, take it back")
    assert table.pad.table["holds"]["Ben"] == {"Orca": 0, "Block": 1}


def test_a_retake_at_the_final_count_may_take_back_an_animal_that_was_added_there(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke", "lay Ben: 2 Penguin", "orca Ana")
    by_face(table, ["Penguin"] * 3, SAME_CARDS, "Yes, count it")
    assert by_face(table, ["Penguin"] * 2, SAME_CARDS, "No, remove it") == Accepted()
    assert by_face(table, ["Block"]) == Accepted()
    assert table.pad.totals == (0, 10, 0)


def test_a_photo_lines_words_cost_no_earlier_card_and_score_no_held_one(home, tmp_path):
    save_printed(home, deck := printed_deck("whale-tale"))
    sharks = markers_of(deck, Shark=4)
    for name, markers in {"two": sharks[1:3], "one": sharks[1:2], "three": sharks[1:]}.items():
        (tmp_path / f"{name}.jpg").write_bytes(photo_of(markers))
    with HeadlessThread("play", "whale-tale", "--players", "Ana,Ben") as table:
        for line in ("fluke", "lay Ben: Shark", "fluke", f"photo Ben: {tmp_path}/two.jpg, more"):
            table.enter(line)
        assert table.enter(f"photo Ben: {tmp_path}/one.jpg, only")["code"] == "keep-or-only"
        after = table.enter(f"photo Ben: {tmp_path}/three.jpg, more, held")
        assert after["table"]["areas"]["Ben"] == ["Shark"] * 3


def test_a_sticker_is_named_once_and_in_silence(home):
    save_printed(home, printed_deck("heap-of-trouble"))
    table = TimedTable(home, "heap-of-trouble", None, readers=())
    table.request(NameSticker(9), PHONES[0])
    assert table.reply.text == "Which card has sticker 9?"
    assert table.request(NameSticker(9, ("Item", "2", "Sword")), PHONES[0]) == []
    table.request(NameSticker(9), PHONES[0])
    assert table.reply == Accepted(text="Sword")
    assert Card("Sword", details={"coins": "2"}, marker=9) in saved_deck(home, "heap-of-trouble").cards


def test_photo_lines_with_a_users_slips(home, tmp_path):
    save_printed(home, WHEEDLE)
    save_printed(home, printed_deck("whale-tale", [WHEEDLE]))
    hand, cut, bare = tmp_path / "Ana's hand, #1.jpg", tmp_path / "cut.jpg", tmp_path / "bare.jpg"
    hand.write_bytes(photo_of([*markers_of(WHEEDLE, Grain=5), 61]))
    cut.write_bytes(hand.read_bytes()[:9000])
    bare.write_bytes(photo_of([]))
    with HeadlessThread("play", "wheedle", "--players", "Ana,Ben,Cy") as table:
        table.enter("stop Ana")
        before = set(home.data.rglob("*"))
        answer = table.enter(f"Photo ana: {hand}")
        assert answer["table"]["hands"]["Ana"] == {"Grain": 5}
        assert "Left out: sticker 61, a card from another deck, 'whale-tale'." in answer["said"]
        assert table.enter(f'photo Ben: "{hand}"')["table"]["hands"]["Ben"] == {"Grain": 5}
        for line, code in (
            (f"photo Ana: {cut}", "bad-photo"),
            (f"photo Ana: {bare}  # again", "no-cards"),
            (f"photo Zed: {hand}", "unknown-player"),
            (f"photo Ana: {tmp_path}", "file"),
            (f"photo Ana: {tmp_path}/none.jpg", "file"),
            (f"photo Ana: {__file__}", "not-a-photo"),
            ("photo Ana: a\0b", "file"),
            ("photo Ana", "syntax"),
        ):
            assert table.enter(line).get("code") == code, line
        assert table.enter("undo")["table"]["hands"] == {"Ana": {"Grain": 5}, "Ben": {}, "Cy": {}}
        assert set(home.data.rglob("*")) == before


def test_a_new_sticker_holds_up_a_photo_line_until_it_is_named(home, tmp_path):
    save_printed(home, printed_deck("whale-tale"))
    TimedTable(home, "whale-tale", None).enter("sticker 20: Sei L3")
    (tmp_path / "lay.jpg").write_bytes(photo_of([20, 22]))
    with HeadlessThread("play", "whale-tale", "--players", "Ana,Ben") as table:
        table.enter("fluke")
        assert "sticker 22 is not named yet" in table.enter(f"photo Ana: {tmp_path}/lay.jpg")["message"]
        assert [table.enter(line)["code"] for line in ("sticker 22: Sei R", "sticker 22")] == [
            "bad-tail",
            "syntax",
        ]
        table.enter("sticker 22: Sei R4, orange")
        assert table.enter(f"photo Ana: {tmp_path}/lay.jpg")["said"].startswith("Ana: 2 cards counted")
    assert saved_deck(home, "whale-tale").faces[22] == "Sei R4"


def test_a_race_is_ruled_while_a_photograph_is_being_read(home, tmp_path, monkeypatch):
    save_printed(home, WHEEDLE)
    (tmp_path / "hand.jpg").write_bytes(photo_of([1, 2]))
    reading_waits_for(monkeypatch, ruled := threading.Event())
    table = open_match(Application(home, Options(waits=0.01)), "wheedle")
    owner = table.subscribe(Sender("a test"))
    owner.listen(lambda batch: any(isinstance(event, Ruled) for event in batch) and ruled.set())
    table.start()
    try:
        owner.submit(Enter("deal")).result(30)
        counted = owner.submit(Enter(f"photo Ben: {tmp_path}/hand.jpg"))
        owner.submit(PressKey(1, time.perf_counter()))
        assert counted.result(60) == Accepted()
    finally:
        table.stop()
    assert stored_pad()["table"]["hands"]["Ben"] == {"Bricks": 2}


def test_a_photograph_that_outlasts_a_flukes_window_is_still_laid(home):
    table = TimedTable(home, "whale-tale", marked("Sei L3", "Sei R4"), readers=())
    table.enter("fluke")
    table.wait(60)
    photo(table, 1, [0, 1])
    assert table.pad.totals == (0, 34, 0)


def test_late_cards_that_a_net_may_have_taken_wait_for_the_host(home):
    table = TimedTable(home, "whale-tale", readers=())
    table.enter("fluke")
    seen = table.table.snapshot(PHONES[1]).occasion
    table.enter("action Ana: Net", "miss", "fluke")
    events = table.request(CountPhoto(1, (), (Card("Shark"),) * 2, occasion=seen), PHONES[1])
    assert "A Net or a Steal has come since" in repr(events)
    assert (table.pad.totals, table.table.snapshot(PHONES[1]).changes_asked) == ((0, 0, 0), True)


def test_a_photograph_that_comes_late_goes_into_its_round(wheedle):
    wheedle.enter("centre: Wood", "hand Ben: 5 Grain")
    seen = wheedle.shown.occasion
    wheedle.enter("score")
    wheedle.request(
        CountPhoto(2, tuple(markers_of(WHEEDLE, Sheep=4)), occasion=seen), Sender("Cy", "player", 2)
    )
    assert wheedle.stored.pad().totals == (0, 15, 4)


def test_stickers_that_are_printed_during_a_match_are_not_lost(home, tmp_path):
    (tmp_path / "a.jpg").write_bytes(photo_of([1]))
    with HeadlessThread("play", "whale-tale", "--players", "Ana,Ben") as table:
        table.expect("ready")
        save_printed(home, deck := printed_deck("whale-tale"))
        table.enter("pair: Gray, Seal")
        assert table.enter(f"photo Ana: {tmp_path}/a.jpg")["code"] == "new-stickers"
    assert saved_deck(home, "whale-tale").markers == deck.markers


@pytest.mark.parametrize("dropped", ["'{}/my hand.jpg'", r"{}/my\ hand.jpg", "'{}/my hand.jpg'  # Ana's"])
def test_a_photograph_that_is_dropped_on_the_terminal_is_found(home, tmp_path, dropped):
    save_printed(home, WHEEDLE)
    (tmp_path / "my hand.jpg").write_bytes(photo_of(markers_of(WHEEDLE, Grain=2)))
    with HeadlessThread("play", "wheedle", "--players", "Ana,Ben,Cy") as table:
        table.enter("stop Ana")
        assert table.enter(f"photo Ben: {dropped.format(tmp_path)}")["table"]["hands"]["Ben"] == {"Grain": 2}
