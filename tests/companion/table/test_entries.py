"""Entries from many hands: the eight rules of docs/contributing/entries.md, and what each prevents."""

from dataclasses import replace
from itertools import count

import pytest

from companion.table.requests import Accepted, CountPhoto, Sender, Take
from scoring import Refusal, replay
from scoring.cards import Card
from scoring.views import MEND, Confirm
from tests.support.commands import printed
from tests.support.heap_of_trouble import HeapTable
from tests.support.matches import enter, new_match, refusal
from tests.support.virtual_time import OWNER, TimedTable

FOUR = ("Ana", "Ben", "Cy", "Di")
ANA, BEN, CY = (Sender(name, "player", seat, name) for seat, name in enumerate(FOUR[:3]))
HOST = Sender("the host", "host", device="host")
SERIALS = count(1)


def table_of(home, game, *lines, **options):
    table = TimedTable(home, game, **{"readers": (), **options})
    table.enter(*lines)
    return table


def take(table, sender, offer, *answers, seen=None):
    table.request(Take(offer, answers, seen, next(SERIALS)), sender)
    return table.reply


def offered(table, sender):
    return {offer.id for offer in table.table.snapshot(sender).view.offers}


# 1. An entry is one deed by one author.


@pytest.mark.parametrize(("card", "target"), [("Net", "net:Seal"), ("Steal", "steal:0:Seal")])
def test_undo_takes_an_action_back_with_its_target(home, card, target):
    table = table_of(home, "whale-tale", "fluke", "lay Ana: 2 Seal", "arm")
    take(table, BEN, "action", card)
    take(table, BEN, target)
    assert "Ana: " in take(table, BEN, "undo-own").text
    take(table, BEN, "undo-own", "yes")
    assert (table.pad.totals, table.pad.table["actions"]) == ((10, 0, 0), [])


@pytest.mark.parametrize("slip", [("close", "yes"), ("fluke",)])
def test_undo_takes_back_a_deed_that_names_nobody(home, slip):
    table = table_of(home, "whale-tale", "fluke", "lay Ana: 2 Seal", "arm")
    before = table.pad
    ana_as_host = replace(ANA, role="host")
    take(table, ana_as_host, *slip)
    assert table.pad != before
    take(table, ana_as_host, "undo-own", "yes")
    assert table.pad == before


@pytest.mark.parametrize(("game", "lines"), [("quiz", ["ask"]), ("snap", [])])
def test_a_judgement_is_the_hosts(home, game, lines):
    table = table_of(home, game, *lines, rules=["wrong-costs"] if game == "quiz" else [])
    for name in ("Ben", "Cy"):
        table.wait(3), table.press(name), table.wait(0.5)
        take(table, HOST, "wrong")
    assert take(table, CY, "undo-own", "yes").code == "for-the-host"
    assert table.pad.totals == (0, -1, -1)


def test_revealed_bids_are_for_the_host_to_take_back(home):
    table = table_of(home, "heap-of-trouble", "bid Ana: 1", "bid Ben: 2", "bid Cy: 3")
    assert take(table, CY, "undo-own", "yes").code == "for-the-host"
    assert all(name in take(table, HOST, "undo").text for name in FOUR[:3])


def test_at_the_computer_a_line_that_completes_a_players_deed_is_part_of_it():
    match = new_match("whale-tale", "lay Ana: 2 Seal", "action Ben: Net", "net: Seal", "undo Ben")
    assert match.listing() == ["lay Ana: 2 Seal"]


# 2. A request names its occasion.


@pytest.mark.parametrize("second", [ANA, BEN])
def test_a_fluke_that_is_reported_twice_counts_once_and_a_real_second_one_is_easy(home, second):
    table = table_of(home, "whale-tale")
    seen = table.shown.occasion
    assert take(table, ANA, "fluke", seen=seen) == Accepted()
    assert "Ana has entered 'fluke'" in take(table, second, "fluke", seen=seen).message
    assert isinstance(take(table, second, "fluke"), Confirm)
    assert table.pad.table["flukes"] == 1
    take(table, second, "fluke", "yes")
    assert table.pad.table["flukes"] == 2


def test_a_figure_goes_into_the_round_for_which_it_was_typed(home):
    table = table_of(home, "any-game", *["score"] * 5, "points Ana: 1")
    seen = table.shown.occasion
    take(table, HOST, "score", "yes")
    take(table, BEN, "points:1", "12", seen=seen)
    assert [(line.round, line.points) for line in table.pad.players[1].lines] == [(6, 12)]


def test_cards_that_were_drawn_before_the_host_finished_still_count(home):
    lines = [f"holds {name}: 3 doors" for name in FOUR[:3]] + [f"bet {name}: 1 A" for name in FOUR[:3]]
    table = table_of(home, "wheels-vs-doors", *lines, "answer: A")
    seen = table.shown.occasion
    table.enter("gain Ana: 1 wheel", "gain Ben: 1 wheel", "end")
    take(table, CY, "gain:2", "0 wheels", seen=seen)
    assert (table.pad.totals, table.pad.winners) == ((3, 3, 4), ("Cy",))


def test_a_late_entry_that_would_have_won_the_match_goes_to_the_host(home):
    lines = [f"give {name}: {name} {n}" for name in ("Ben", "Cy") for n in "abc"]
    lines += [f"satisfy {name}: {name} {n}" for name in ("Ben", "Cy") for n in "ab"]
    table = table_of(home, "heap-of-trouble", *lines)
    seen = table.shown.occasion
    table.enter("satisfy Cy: Cy c")
    take(table, BEN, "satisfy", "Ben c, with Ben", seen=seen)
    assert table.pad.winners == ("Cy",)
    decide, question = hosts_question(table)
    assert "ends the match there" in question
    take(table, HOST, decide, "Yes, keep it")
    assert (table.pad.totals, table.pad.winners) == ((0, 3, 2), ("Ben",))


def hosts_question(table):
    (decide,) = (offer for offer in offered(table, HOST) if offer.startswith("proposal"))
    return decide, take(table, HOST, decide).text


@pytest.mark.parametrize("then", ["close", "fluke"])
def test_a_late_lay_is_not_added_unasked_to_the_cards_that_the_host_has_entered_since(home, then):
    table = table_of(home, "whale-tale", "fluke")
    seen = table.shown.occasion
    table.enter("arm", then, "lay Ben: 2 Krill")
    take(table, BEN, "lay:1", "Krill", "Krill", "", seen=seen)
    assert (table.pad.totals, "the same cards, drop it" in hosts_question(table)[1]) == ((0, 10, 0), True)


def test_a_host_who_makes_up_for_a_lay_is_asked_if_it_has_come_meanwhile(home):
    table = table_of(home, "whale-tale", "fluke")
    bens = table.shown.occasion
    table.enter("arm", "fluke")
    hosts = table.shown.occasion
    take(table, BEN, "lay:1", "Seal", "Seal", "", seen=bens)
    asked = take(table, HOST, "lay:1", "Seal", "Seal", "", seen=hosts)
    assert (asked.yes, table.pad.totals) == ("Yes, count both", (0, 10, 0))
    take(table, HOST, "lay:1", "Seal", "Seal", "", "yes", seen=hosts)
    assert table.pad.totals == (0, 30, 0)


@pytest.mark.parametrize("still_due", [0, 1, 2])
def test_a_late_draw_can_take_the_place_of_the_hosts_guess(home, still_due):
    lines = [f"holds {name}: 3 doors" for name in FOUR[:3]] + [f"bet {name}: 1 A" for name in FOUR[:3]]
    table = table_of(home, "wheels-vs-doors", *lines, "answer: A")
    seen = table.shown.occasion
    draws = [f"gain {name}: 1 wheel" for name in ("Ana", "Ben")]
    table.enter(
        *[[*draws, "gain Cy: 1 wheel"], ["gain Cy: 1 wheel"], ["gain Cy: 1 wheel", *draws]][still_due]
    )
    assert take(table, CY, "gain:2", "1 wheel", seen=seen).message == "That is counted already"
    take(table, CY, "gain:2", "0 wheels", seen=seen)
    decide, question = hosts_question(table)
    assert "in place of 'Cy gains 1 wheel'" in question
    take(table, HOST, decide, "Yes, keep it")
    assert table.pad.totals[2] == 4


def test_one_deal_is_one_round_however_many_close_it(home):
    table = table_of(home, "any-game")
    seen = table.shown.occasion
    for sender in (ANA, BEN, CY):
        take(table, sender, f"points:{sender.seat}", "5", seen=seen)
        take(table, sender, "score", seen=seen)
    take(table, ANA, "score", seen=seen)
    assert (list(table.pad.rounds()), table.pad.table["round"]) == ([1], 2)


def test_five_cards_that_are_asked_for_are_the_opening_hand(home):
    table = table_of(home, "heap-of-trouble", "opening Ana: 1, 1, 1, 1, 2")
    (asked,) = (offer for offer in table.table.snapshot(BEN).view.offers if offer.by_turn)
    take(table, BEN, asked.id, "3 coins", "3 coins", "2 coins", "2 coins", "1 coin", "")
    assert (table.stored.match.listing()[-1], table.pad.table["ready"]) == ("opening Ben: 3, 3, 2, 2, 1", [])


def test_a_lay_that_comes_after_a_net_is_caught_in_it(home):
    table = table_of(home, "whale-tale", "fluke")
    seen = table.shown.occasion
    table.enter("action Ana: Net", "net: Seal")
    take(table, BEN, "lay:1", "Seal", "Seal", "", seen=seen)
    take(table, CY, "lay:2", "Crab", "", seen=seen)
    assert table.pad.totals == (0, 0, 5)


def test_a_request_counts_once_even_across_a_restart(home):
    table, request = table_of(home, "any-game"), Take("points:0", ("+3",), serial=7)
    table.request(request, ANA)
    table.resume()
    table.request(request, ANA)
    assert (table.reply, table.pad.totals) == (Accepted(), (3, 0, 0))


# 3. Say what is, not what to add.


def figures(*values):
    return [f"figure {name}: {value}" for name, value in zip(FOUR, values, strict=True) if value is not None]


def test_a_figure_goes_through_the_rules_and_checks_of_the_cards():
    assert new_match("hearts", *figures(26, 0, 0, 0), "score", players=FOUR).pad().totals == (0, 26, 26, 26)
    too_many = new_match("hearts", *figures(13, 8, 6, 4), players=FOUR)
    assert "add up to 31" in refusal(too_many, "score").message
    assert refusal(too_many, "figure Ana: 27").code == "out-of-range"
    out = new_match("crazy-eights", *figures(None, 25, 12, None)[:2], "score")
    assert out.pad().totals == (37, 0, 0)


@pytest.mark.parametrize(
    ("lines", "total", "label"),
    [
        (["hand Ana: 7 Piglets", "figure Ana: 14"], 14, "worked out at the table, STOP included"),
        (["figure Ana: 3", "hand Ana: 7 Piglets"], 19, "7 Piglets, full set"),
        (["figure Ana: 14", "figure Ana: 14", "points Ana: 2"], 16, "adjustment"),
    ],
)
def test_a_hand_is_cards_or_a_figure(lines, total, label):
    ana = new_match("wheedle", "stop Ana", "centre: Wood", *lines, "score").pad().players[0]
    assert (ana.total, ana.lines[-1].label) == (total, label)


def test_a_photograph_does_not_double_what_was_touched_in(home):
    cards = [Card("Grain", marker=marker) for marker in range(5)]
    table = table_of(home, "wheedle", "stop", "centre: Wood", "hand Ben: 2 Grain", cards=cards)
    assert table.table.snapshot(BEN).cards_entered == ("Grain", "Grain")
    table.request(CountPhoto(1, (0, 1, 2), answers=("Yes, they are the same cards",)), BEN)
    assert table.pad.table["hands"]["Ben"] == {"Grain": 3}


def test_a_lay_that_the_host_and_its_player_both_enter_counts_once(home):
    table = table_of(home, "whale-tale", "fluke")
    seen = table.shown.occasion
    for sender in (HOST, ANA):
        take(table, sender, "lay:0", "Seal", "Seal", "", seen=seen)
    assert table.pad.totals == (10, 0, 0)


# 4. A blank is not a zero.


def test_a_blank_earns_nothing_and_is_named(home):
    lines = ["enter Ana: bid 1, tricks 1", "enter Ben: bid 1, tricks 0"]
    match = new_match("oh-hell", *lines)
    for line in ("score", "end"):
        refused = refusal(match, line)
        assert (refused.code, refused.message[:16]) == ("incomplete", "Cy has not given")
    assert enter(match, "zero Cy", "score").pad().totals == (11, 0, 10)
    table = table_of(home, "oh-hell", *lines)
    assert "score" not in offered(table, HOST)
    assert "Cy has not given bid" in repr(table.shown.view.blocks)


def test_whoever_keeps_the_whole_pad_can_say_who_went_out(home):
    table = table_of(home, "crazy-eights", "figure Ben: 25", "figure Cy: 12")
    assert take(table, HOST, "no-cards").labels == ("Ana",)
    take(table, HOST, "no-cards", "Ana")
    assert "no-cards" not in offered(table, HOST)
    take(table, HOST, "score")
    assert table.shown.pad.totals == (37, 0, 0)


def test_a_player_whose_tapped_cards_are_in_is_not_said_to_have_given_none(home):
    table = table_of(home, "hearts", "card Ana: QS, 04A1B2C3", readers=(0, 1, 2))
    said = "Ana has not said that those are all the cards; Ben and Cy have not given cards"
    assert said in repr(table.shown.view.blocks)


def test_a_record_of_the_older_format_has_its_blanks_written_as_zeros():
    record = "game: oh-hell\nplayers: Ana, Ben, Cy\n{}enter Ana: bid 1, tricks 1\nscore\n"
    assert replay(record.format("format: 1\n")).totals == (11, 10, 10)
    with pytest.raises(Refusal, match="Ben and Cy have not given"):
        replay(record.format(""))


def test_only_the_host_starts_without_the_opening_cards_and_is_told_whose(home):
    table = table_of(home, "wheels-vs-doors", "holds Ana: 3 wheels")
    assert "start" not in offered(table, ANA)
    assert take(table, HOST, "start").text.startswith("Ben and Cy have not")


def test_a_caller_with_a_short_hand_is_asked_first(home):
    table = table_of(
        home, "wheedle", "stop Ana", "centre: Wood", "hand Ana: 7 Piglets", "done Ben", "done Cy"
    )
    assert "It has 7, and 20 were dealt" in take(table, ANA, "done").text
    assert table.pad.totals == (0, 0, 0)
    take(table, ANA, "done", "yes")
    assert table.pad.totals == (19, 0, 0)


@pytest.mark.parametrize("game", ["hearts", "whale-tale"])
def test_a_newcomer_is_asked_for_a_score(home, game):
    table = table_of(home, game)
    assert "start with" in take(table, HOST, "join", "Di").text
    assert take(table, HOST, "join", "Di", "").code == "incomplete"
    take(table, HOST, "join", "Di", "40")
    assert (table.pad.totals[3], table.stored.match.listing()) == (40, ["join Di: 40"])


@pytest.mark.parametrize(
    ("game", "lines", "counted", "left_out"),
    [
        ("any-game", "points Ana: 5", 5, 0),
        ("hearts", "figure Ana: 20; figure Ben: 6", 20, 0),
        ("wheedle", "stop; centre: Wood; hand Ana: 5 Grain", 10, 0),
        ("whale-tale", "fluke; lay Ana: Seal", 5, 0),
        (
            "wheels-vs-doors",
            "holds Ana: 3 wheels; bet Ana: 1 A; bet Ben: 1 A; bet Cy: 1 A; answer: A; gain Ana: 1 wheel",
            4,
            3,
        ),
    ],
)
def test_finishing_asks_about_an_open_round(home, game, lines, counted, left_out):
    for answer, total in (("Count it", counted), ("Leave it out", left_out)):
        table = table_of(home, game, *lines.split("; "))
        assert take(table, HOST, "end").labels == ("Count it", "Leave it out")
        take(table, HOST, "end", answer, "yes")
        assert (table.pad.finished, table.pad.totals[0]) == (True, total)


# 5. What was entered stays until the table has it.


def test_secret_taps_outlive_a_restart_and_are_in_no_listing(home):
    table = HeapTable(home)
    table.show("Ana", "Crown")
    table.resume()
    assert table.stored.match.log.entries == []
    for name in table.players:
        table.press(name)
    assert table.pad.table["bids"] == {"Ana": ["3"], "Ben": ["nothing"], "Cy": ["nothing"]}


def test_a_match_that_holds_only_secret_taps_is_the_one_that_is_resumed(home):
    table = HeapTable(home)
    table.show("Ana", "Crown")
    table.table.close()
    assert '"game": "heap-of-trouble"' in printed("resume", "--headless", stdin="")


# 6. Nothing moves under a finger.


def test_a_press_does_not_end_another_players_choice(home):
    table = table_of(home, "whale-tale", "lay Ana: Seal", "action Ben: Steal")
    table.press("Cy")
    assert "miss" in offered(table, BEN) - offered(table, CY)
    take(table, BEN, "steal:0:Seal")
    assert table.pad.totals == (0, 0, 0)


# 7. Correct it where it stands.

FIGURES = ("stop", "figure Ana: 1", "figure Ben: 2", "figure Cy: 20", "score", "deal")


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("wheedle", FIGURES),
        ("wheedle", [line.replace("figure", "points") for line in FIGURES]),
        ("golf", ["figure Ana: 1", "figure Ben: 2", "figure Cy: 20", "score"]),
        ("any-game", ["points Ana: 1", "points Ben: 2", "points Cy: 20", "score"]),
    ],
)
def test_a_figure_opens_as_it_was_entered_and_is_replaced(home, game, lines):
    table = table_of(home, game, *lines)
    assert take(table, HOST, MEND, "1", "Cy").value == "20"
    assert "Cy: 20 → 21" in take(table, HOST, MEND, "1", "Cy", "21").text
    take(table, HOST, MEND, "1", "Cy", "21", "yes")
    assert table.pad.totals == (1, 2, 21)


def test_a_centre_and_a_count_of_wheels_are_replaced_alike(home):
    table = table_of(home, "wheedle", "stop", "hand Ana: 4 Grain", "centre: Wood", "score")
    take(table, HOST, MEND, "1", "The whole table", "The centre card: Wood", "Grain", "yes")
    assert table.pad.totals == (-4, 0, 0)
    bets = ("bet Ana: 2 A", "bet Ben: 1 B", "bet Cy: 1 B", "answer: A", "gain Ana: 2 doors")
    table = table_of(home, "wheels-vs-doors", "start", *bets)
    take(table, HOST, MEND, "1", "Ana", "1 wheel", "yes")
    assert table.pad.table["holdings"]["Ana"] == {"wheels": 1, "doors": 1}


def test_a_judgement_and_a_lay_are_put_right_long_afterwards(home):
    table = table_of(
        home, "quiz", "ask: 5", "buzz Ana", "wrong", "buzz Ben", "right", "ask", "buzz Cy", "right"
    )
    take(table, HOST, MEND, "1", "Ana", "Question 1 was right, not wrong", "yes")
    assert table.pad.totals == (5, 0, 5)
    table = table_of(home, "whale-tale", "fluke", "lay Ana: 2 Seal", "fluke", "lay Ana: Crab")
    assert take(table, HOST, MEND, "1", "Ana", "Fluke 1: 2 Seals").value == ("Seal", "Seal")
    take(table, HOST, MEND, "1", "Ana", "Fluke 1: 2 Seals", "Seal", "Seal", "Seal", "", "yes")
    assert table.pad.totals == (30, 0, 0)


def test_only_the_host_keeps_or_drops_a_change_to_a_scored_round(home):
    table = table_of(home, "wheedle", *FIGURES)
    take(table, CY, MEND, "1", "Cy", "21", "yes")
    table.resume()
    (proposal,) = (each for each in offered(table, HOST) if each.startswith("proposal"))
    assert (take(table, CY, proposal, "Yes, keep it").code, table.pad.totals[2]) == ("stale", 20)
    take(table, HOST, proposal, "Yes, keep it")
    assert isinstance(take(table, CY, "undo-own", "yes"), Refusal)
    assert table.pad.totals[2] == 21


def test_a_player_cannot_undo_the_hosts_correction(home):
    table = table_of(home, "any-game", "points Cy: 20", "score")
    take(table, HOST, MEND, "1", "Cy", "21", "yes")
    assert isinstance(take(table, CY, "undo-own", "yes"), Refusal)
    assert table.pad.totals[2] == 21


def test_two_who_claim_the_same_cards_are_both_told_and_either_can_mend_it(home):
    table = table_of(home, "wheedle", "stop", "centre: Wood", "hand Ana: 7 Sheep", "done Ana")
    assert "Ana has 7" in table.enter("hand Ben: 3 Sheep")[-1]["message"]
    assert "Ana has entered 7 Sheep" in take(table, BEN, "count:1:Sheep", "3").text
    said = table.take("count:1:Sheep", "3", "yes", sender=BEN)[-1]["said"]
    assert "Ana now has 4 Sheep. Ana, look at your cards again." in said
    assert "done" in offered(table, ANA)


def test_a_photograph_asks_before_it_takes_cards_and_is_undone_in_a_few_words(home):
    cards = [
        Card(good, marker=marker) for marker, good in enumerate(["Gold"] * 9 + ["Herbs"] * 9 + ["Fish"] * 2)
    ]
    table = table_of(home, "wheedle", "stop", "centre: Wood", cards=cards)
    table.request(CountPhoto(0, (0, 1)), ANA)
    table.request(CountPhoto(1, tuple(range(20))), BEN)
    assert "2 × Gold for Ana" in table.reply.text
    table.request(CountPhoto(1, tuple(range(20)), answers=("Yes, move it to Ben",)), BEN)
    assert table.take("undo-own", "yes", sender=BEN)[-1]["said"] == "Took back: Ben's 20 cards"
    assert table.pad.table["hands"]["Ana"] == {"Gold": 2}


def test_a_country_that_changes_hands_leaves_the_earlier_turns_as_they_were(home):
    turn = ("bid Ana: 3", "bid Ben: 2", "bid Cy: 1", "pick Ana: Peru", "satisfy Ana: Peru", "pick Ben: Chad")
    table = table_of(home, "heap-of-trouble", *turn, "pick Cy: Leadership")
    first = table.pad.rounds()[1]
    table.enter("give Ben: Peru", *turn[:3], "bid Cy: 3, 3")
    assert (table.pad.rounds()[1], table.pad.totals) == (first, (0, 1, 0))
    assert "mended: 3 + 3 = 6" in repr(table.shown.view.blocks)


# 8. A secret belongs to the device that sealed it.


def test_a_bid_is_shown_only_on_the_phone_that_chose_it(home):
    table = table_of(home, "heap-of-trouble")
    take(table, ANA, "bid:0", "3 coins", "")
    table.resume()
    viewers = (ANA, replace(ANA, device="another"), OWNER)
    assert ["your bid: 3" in repr(table.table.snapshot(each)) for each in viewers] == [True, False, False]


# What was seen decides what an answer means.


def test_a_lay_for_the_last_fluke_that_comes_in_the_final_count_adds_to_the_cards(home):
    table = table_of(home, "whale-tale", "fluke", "lay Ana: 2 Crab", *["fluke"] * 4)
    seen = table.table.snapshot(ANA).occasion
    table.enter("arm")
    take(table, ANA, "lay:0", "Crab", "", seen=seen)
    assert table.pad.totals == (25, 0, 0)


@pytest.mark.parametrize(
    ("game", "lines", "offer", "own", "hosts"),
    [("whale-tale", ["fluke"], "lay:0", ("Crab", ""), ("",)), ("any-game", [], "points:0", ("5",), ("0",))],
)
def test_nobody_writes_over_an_entry_that_they_have_not_seen(home, game, lines, offer, own, hosts):
    table = table_of(home, game, *lines)
    seen = table.table.snapshot(HOST).occasion
    take(table, ANA, offer, *own)
    assert "Ana has entered" in take(table, HOST, offer, *hosts, seen=seen).text
    assert table.pad.totals == (5, 0, 0)
    take(table, HOST, offer, *hosts, "yes", seen=seen)
    assert table.pad.totals == (0, 0, 0)


def test_a_question_for_a_round_that_is_over_says_so(home):
    table = table_of(home, "any-game", "points Ben: 1")
    seen = table.table.snapshot(ANA).occasion
    table.enter("score")
    assert take(table, ANA, "points:0", seen=seen).text.endswith("This is for round 1, which is over.")


def test_a_block_after_the_target_brings_the_cards_back(home):
    table = table_of(home, "whale-tale", "fluke", "lay Ana: 2 Crab", "action Ben: Net", "net: Crab")
    take(table, ANA, "action", "Block")
    assert table.pad.totals == (10, 0, 0)
    assert "entered already" in take(table, BEN, "block").text
    take(table, BEN, "block", "yes")
    assert table.pad.totals == (0, 0, 0)


def test_a_fluke_asks_before_it_passes_over_a_net(home):
    table = table_of(home, "whale-tale", "fluke", "lay Ana: 2 Crab", "action Ben: Net")
    assert "Ben's Net has not taken a card yet" in take(table, CY, "fluke").text


def test_the_host_goes_back_to_before_what_others_have_built_on(home):
    opening = (f"holds {name}: 3 wheels" for name in FOUR[:3])
    table = table_of(home, "wheels-vs-doors", *opening, *(f"bet {name}: 1 on A" for name in FOUR[:3]))
    before = table.pad
    take(table, ANA, "answer", "A has more")
    take(table, CY, "gain:2", "1 wheel")
    assert "Take back one player's last entry" in take(table, ANA, "undo-own").message
    assert "goes too: Cy gains 1 wheel" in take(table, HOST, "undo-seat", "Ana").text
    take(table, HOST, "undo-seat", "Ana", "yes")
    assert table.pad == before


def test_a_recount_while_cards_are_due_asks_whether_it_has_them(home):
    opening = (f"holds {name}: 3 wheels" for name in FOUR[:3])
    table = table_of(
        home, "wheels-vs-doors", *opening, *(f"bet {name}: 1 on A" for name in FOUR[:3]), "answer: A"
    )
    assert "before any cards are drawn" in take(table, ANA, "count:0:Wheel", "4").text
    assert table.pad.totals == (3, 3, 3)


def test_a_past_round_that_must_add_up_is_corrected_in_one_go(home):
    table = table_of(home, "hearts", "figure Ana: 0", "figure Ben: 6", "figure Cy: 20", "score")
    assert "add up to 27" in take(table, HOST, MEND, "1", "Cy", "21").text
    take(table, HOST, MEND, "1", "Cy", "21", "Ben, what the cards add up to", "5", "yes")
    assert table.pad.totals == (0, 5, 21)
