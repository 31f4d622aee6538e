import json
from random import Random

import pytest

from scoring import replay
from tests.support.heap_of_trouble import COUNTRIES, FOUR, HeapTable
from tests.support.virtual_time import of_kind


@pytest.fixture
def table(home):
    return HeapTable(home)


def picking(table):
    """Ana, Ben and Cy pick in that order, from Denmark, Japan and Leadership."""
    table.show("Ana", "Denmark", "Japan")
    for name, item in zip(table.players, ("Crown", "Whisky", "Pebble"), strict=True):
        table.bid(name, item)
    return table


def codes(events):
    return [event["code"] for event in of_kind(events, "error")]


def test_the_prompts_walk_through_a_turn(table):
    assert table.prompt.startswith("Whoever has the fewest coins: tap Leadership")
    table.show("Ben", "Leadership")
    assert table.prompt.startswith("Ben: deal everyone one item, and tap two countries")
    table.show("Ben", "Denmark", "Japan")
    table.bid("Ben", "Crown")
    assert table.prompt == "Cy and Ana: tap your secret bid, then press"
    table.bid("Cy", "Crown")
    table.bid("Ana", "Nothing")
    assert table.prompt == "Ben and Cy are tied. Ben: say who goes first. That player presses"
    table.press("Cy")
    assert table.prompt == "Cy: tap the card that you pick"
    table.show("Cy", "Japan")
    table.show("Ben", "Leadership")
    assert table.prompt == "Ana: draw an item for your Nothing, then take Denmark, and tap it"


def test_with_no_reader_no_prompt_speaks_of_taps_and_a_press_is_no_bid(home):
    table = HeapTable(home, readers=())
    prompts = [table.prompt]
    table.press("Ana")
    assert table.facts["ready"] == []
    for line in (
        "opening Ana: 5x 1",
        "bid Ana: 1",
        "bid Ben: 2",
        "bid Cy: 3",
        "pick Cy: Peru",
        "pick Ben: Chad",
    ):
        table.enter(line)
        prompts.append(table.prompt)
    assert not [prompt for prompt in prompts if "tap" in prompt]


def test_opening_hands_are_tapped_and_a_tie_is_drawn_by_lot_and_kept(table):
    for name, item in zip(table.players, ("Event", "Pebble", "Pebble"), strict=True):
        table.show(name, *["Pebble"] * 4, item, "Leadership")
    leader = table.facts["leader"]
    assert leader in ("Ben", "Cy")
    assert table.stored.match.listing()[-2:] == ["opening Cy: 1, 1, 1, 1, 1", f"leader {leader}"]


def test_a_card_counts_once_for_the_seat_that_tapped_it_last(table):
    crown, pebble = table.cards("Crown", "Pebble")
    table.tap("Ana", crown, pebble, pebble)
    table.tap("Ben", crown)
    for name in table.players:
        table.press(name)
    assert table.facts["bids"] == {"Ana": ["1"], "Ben": ["3"], "Cy": ["nothing"]}


def test_nothing_and_a_long_press_each_wipe_the_taps_so_far(table):
    table.show("Cy", "Denmark")
    for name in ("Cy", "Ben"):
        table.show(name, "Crown")
        table.press(name, hold=1.5)
        table.bid(name, "Pebble")
    table.bid("Ana", "Crown", "Nothing", "Whisky")
    assert table.facts["bids"] == {"Ana": ["2"], "Ben": ["1"], "Cy": ["1"]}


def test_a_tap_after_ready_starts_afresh_and_the_reveal_waits_for_it(table):
    table.bid("Ana", "Crown")
    table.bid("Ben", "Whisky")
    table.press("Ben")
    table.show("Ana", "Pebble")
    table.bid("Cy", "Crown")
    assert table.facts["ready"] == ["Ben", "Cy"]
    table.press("Ana")
    assert table.facts["bids"] == {"Ana": ["1"], "Ben": ["2"], "Cy": ["3"]}
    assert replay(table.stored.record()) == table.pad


def test_a_keyed_bid_replaces_what_the_seat_had_tapped(table):
    table.show("Ana", "Crown")
    table.enter("bid Ana: 1", "bid Ben: 2")
    table.bid("Cy", "Crown")
    assert table.facts["order"] == ["Cy", "Ben", "Ana"]


def test_a_missed_card_is_tapped_twice_and_claimed_with_a_press(table):
    (crown,) = picking(table).cards("Crown")
    table.tap("Cy", crown, crown)
    assert table.prompt == "Whoever bid that card: press"
    table.press("Cy")
    assert table.facts["order"] == ["Cy", "Ana", "Ben"]
    table.tap("Ben", crown, crown)
    table.press("Ben")
    assert table.facts["bids"] == {"Ana": ["3"], "Ben": ["2", "3"], "Cy": ["1"]}


def test_the_reveal_points_out_a_card_in_two_bids(table):
    (crown,) = table.cards("Crown")
    for name in ("Ana", "Ben"):
        table.tap(name, crown)
        table.press(name)
    assert "Ana and Ben tapped the same card" in of_kind(table.press("Cy"), "pad")[0]["said"]


def test_of_two_events_the_leader_taps_one_and_everyone_presses_in_its_order(table):
    (event,) = table.cards("Event")
    table.bid("Ana", "Crown")
    table.bid("Ben", "Event")
    table.tap("Cy", event)
    table.press("Cy")
    assert table.prompt.startswith("Ana: whose event counts, Ben or Cy?")
    assert of_kind(table.tap("Ana", event), "pad")[0]["said"] == "Cy's event counts."
    for name in ("Ben", "Cy", "Ana"):
        assert not codes(table.press(name))
    assert (table.facts["order"], table.facts["to_pick"]) == (["Ben", "Cy", "Ana"], "Ben")


def test_only_the_chooser_picks_or_passes(table):
    assert codes(picking(table).show("Ben", "Japan")) == ["out-of-turn"]
    assert of_kind(table.press("Ben"), "note")[0]["text"] == "It is Ana's turn, not Ben's."
    assert codes(table.press("Ana")) == ["must-pick"]


def test_an_item_and_then_a_character_satisfies_across_a_resume_and_counts_once(table):
    (whisky,) = picking(table).cards("Whisky")
    table.show("Ana", "Denmark", "Denmark")
    assert table.pad.totals == (0, 0, 0)
    table.tap("Ana", whisky)
    table.resume()
    table.show("Ana", "Denmark")
    assert (table.pad.totals, table.pad.warnings) == ((1, 0, 0), ())
    table.show("Ben", "Japan")
    table.tap("Ben", whisky)
    assert codes(table.show("Ben", "Japan")) == ["item-used"]


def test_the_last_picker_satisfies_between_turns_and_the_item_joins_no_bid(table):
    picking(table).show("Ana", "Leadership")
    table.show("Ben", "Japan")
    table.show("Cy", "Denmark", "Crown", "Denmark")
    assert table.pad.totals == (0, 0, 1)
    assert table.pad.warnings == ("Denmark has an item that the deck does not list among its likes",)
    assert replay(table.stored.record()) == table.pad
    for name in table.players:
        table.bid(name, "Pebble")
    assert table.facts["bids"]["Cy"] == ["1"]


def test_abilities_move_unsatisfy_and_discard_a_character(table):
    picking(table).show("Ana", "Denmark", "Whisky", "Denmark")
    table.show("Cy", "Denmark", "Denmark")
    table.press("Cy")
    assert table.pad.totals == (0, 0, 1)
    table.show("Cy", "Nothing", "Denmark")
    assert table.facts["characters"]["Cy"] == {"Denmark": False}
    table.show("Cy", "Nothing", "Denmark", "Peru", "Peru")
    table.press("Ana")
    assert table.facts["characters"] == {"Ana": {"Peru": False}, "Ben": {}, "Cy": {}}


def test_a_third_tap_calls_an_offer_off(table):
    picking(table).show("Ana", *["Denmark"] * 4)
    assert table.prompt == "Ben: tap the card that you pick"


@pytest.mark.parametrize("rules", [(), ("item-names",)])
def test_an_items_name_is_told_only_if_the_table_asks(home, rules):
    table = HeapTable(home, rules=rules)
    revealing = table.bid("Ana", "Whisky") + table.bid("Ben") + table.bid("Cy", "Pebble")
    satisfying = table.show("Ana", "Japan", "Whisky", "Japan")
    outputs = (json.dumps(revealing), json.dumps(satisfying), table.stored.record())
    assert ["Whisky" in output for output in outputs] == [bool(rules)] * 3


def test_a_whole_match_on_one_shared_reader(home):
    table = HeapTable(home, players=FOUR, readers=(), shared=True)
    table.show(None, "Leadership")
    table.press("Cy")
    items = {"Ana": "Crown", "Ben": "Whisky", "Cy": "Pebble", "Di": "Nothing"}
    for first, second in zip(COUNTRIES[::2], COUNTRIES[1::2], strict=True):
        table.show(None, first, second)
        for name in ("Cy", "Di", "Ana", "Ben"):
            assert table.prompt == f"{name}: tap your bid in secret on the shared reader, then press"
            table.show(None, items[name])
            table.press(name)
        table.resume()
        assert table.prompt == "Ana: tap the card that you pick on the shared reader, or press to pass"
        table.show(None, first, "Whisky", first, second, "Leadership")
    assert (table.pad.totals, table.pad.winners) == ((3, 0, 0, 0), ("Ana",))


@pytest.mark.parametrize("readers", [FOUR, ("Ben",)], ids=["own", "shared"])
def test_fumbling_at_random_leaves_a_record_that_replays(home, readers):
    table, chance, turns = HeapTable(home, players=FOUR, readers=readers, shared=True), Random(5), set()
    cards = [*table.cards.deck[:8], *table.cards.deck[8::7]]
    for _ in range(500):
        name, card = chance.choice([*FOUR, *filter(None, [table.facts["to_pick"]] * 4)]), chance.choice(cards)
        if chance.random() < 0.4:
            table.press(name, hold=chance.choice([0.1] * 9 + [1.5]))
        else:
            table.tap(name if name in readers else None, *[card] * chance.choice([1, 1, 2]))
        turns.add(table.facts["turn"])
    replayed = replay(table.stored.record())
    assert (replayed.players, replayed.warnings) == (table.pad.players, table.pad.warnings)
    assert len(turns) > 1


def test_a_typed_last_bid_waits_for_whoever_is_bidding_afresh(table):
    table.bid("Ana", "Pebble")
    table.show("Ana", "Crown")
    table.enter("bid Ben: 2", "bid Cy: 1")
    assert table.prompt.startswith("Ana: tap your secret bid")


def test_a_country_tapped_while_dealing_is_scanned(table):
    assert [event["card"] for event in of_kind(table.show("Ana", "Denmark"), "scan")] == ["Denmark"]


def test_a_change_to_the_past_neither_opens_a_bid_nor_seals_one_again(home):
    table = HeapTable(home)
    table.enter("reveal: Denmark, Japan", "bid Ana: 3", "bid Ben: 2", "bid Cy: 1")
    assert codes(table.enter("remove 4")) == ["sealed"]
    table.enter("discard: Denmark", "discard: Japan", "pick Ana: Leadership", "bid Ben: 3, 3, 1")
    assert codes(table.enter("undo Ana")) == ["conflict"]


@pytest.mark.parametrize("line", ['bid Ana: "1, 1', 'bid Ana: "1" 1', "bid Ana 1: 1"])
def test_a_mistyped_bid_is_not_quoted(table, line):
    assert "1" not in table.enter(line)[0]["message"].partition("like this")[0]
