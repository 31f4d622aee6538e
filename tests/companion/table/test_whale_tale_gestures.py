import pytest

from scoring import replay
from scoring.cards import Card
from tests.support.virtual_time import TimedTable, of_kind
from tests.support.whale_tale import full_pile

EVERYONE = ("Ana", "Ben", "Cy")


@pytest.fixture
def pile():
    return full_pile()


@pytest.fixture
def table(home, pile):
    return TimedTable(home, "whale-tale", pile.deck)


def areas(table):
    return table.pad.table["areas"]


def said(events):
    return of_kind(events, "pad")[-1]["said"]


def all_press(table):
    table.wait(3.1)
    for name in EVERYONE:
        table.press(name)
    table.wait(1.1)


def score(table, pile, **hands):
    table.tap("Ana", *pile.take("Fluke"))
    for name, cards in hands.items():
        table.tap(name, *cards)
    all_press(table)


def test_a_species_tapped_while_drawing_says_why_it_is_not_stored(table, pile):
    touch, note = table.tap("Ben", *pile.take("Seal"))
    assert (touch["event"], note["text"]) == ("touch", f"That card is not asked for now. {table.prompt}")


def test_a_breach_is_called_and_the_buzzer_rearms_itself(table, pile):
    table.press("Ben")
    assert (table.shown.scene.call.seat, table.shown.armed) == (1, False)
    assert "from Ben's hand" in said(table.tap("Cy", *pile.take("Seal")))
    table.wait(2.1)
    assert table.shown.armed
    assert of_kind(table.press("Cy"), "verdict")[0]["first"] == "Cy"
    table.wait(10.1)
    assert table.shown.scene.call is None
    assert not of_kind(table.tap("Cy", *pile.take("Seal")), "pad")


def test_the_drawers_own_breach_is_passed_on(table, pile):
    table.press("Ana")
    table.press("Cy")
    table.enter("pass-win")
    assert said(table.tap("Ana", *pile.take("Sei L3"))).endswith("goes to Cy.")


def test_one_fluke_tapped_twice_is_not_two_flukes(table, pile):
    (fluke,) = pile.take("Fluke")
    table.tap("Ana", fluke, *pile.take("Shark"))
    assert not of_kind(table.tap("Ben", fluke), "pad")
    assert of_kind(table.tap("Ana", *pile.take("Krill")), "error")[0]["code"] == "one-colour"
    table.resume()
    table.wait(20.1)
    assert "does not count" in said(table.tap("Ana", fluke))
    table.tap("Ana", *pile.take("Krill"))
    assert (table.pad.table["flukes"], areas(table)["Ana"]) == (1, ["Shark", "Krill"])


def test_scoring_ends_when_all_are_done_or_after_twenty_quiet_seconds(table, pile):
    score(table, pile)
    assert table.shown.armed
    table.tap("Ana", *pile.take("Fluke"))
    table.wait(15)
    table.tap("Ben", *pile.take("Crab"))
    table.wait(19)
    assert (table.shown.armed, table.shown.countdown_ends) == (False, pytest.approx(table.now + 1))
    table.wait(1.1)
    assert table.shown.armed


def test_no_wait_changes_what_a_line_does(table):
    lines = [
        "fluke",
        "lay Ana: 2 Crab",
        "lay Ben: Seal",
        "undo",
        "redo",
        "action Cy: Net",
        "action Ana: Block",
    ]
    for line in [*lines, "action Cy: Block", "net: Crab", "breach Ben", "expose: Orca", "orca Cy", "end"]:
        events = table.enter(line) + table.wait(60)
        assert [event["event"] for event in events if event["line"]] == ["pad"]
    assert (table.pad.totals, table.pad.winners) == ((0, 5, 0), ("Ben",))


def test_undoing_a_breach_does_not_reopen_a_window_that_ran_out(table, pile):
    table.tap("Ana", *pile.take("Fluke"))
    table.wait(21)
    table.press("Ben")
    table.enter("undo")
    assert table.shown.armed


def test_a_card_counts_once_moves_visibly_and_can_be_taken_back(table, pile):
    (crab,) = pile.take("Crab")
    table.tap("Ana", *pile.take("Fluke"), crab)
    table.resume()
    assert not of_kind(table.tap("Ana", crab), "pad")
    assert said(table.tap("Ben", crab)) == "That Crab moves from Ana to Ben."
    table.tap("Ana", *pile.take("Shark", 2))
    table.tap("Cy", *pile.take("Seal"))
    table.press("Ana", hold=1.5)
    assert areas(table) == {"Ana": ["Shark"], "Ben": ["Crab"], "Cy": ["Seal"]}


def test_a_steal_waits_for_its_target_and_spares_a_set(table, pile):
    sharks, crabs = pile.take("Shark", 3), pile.take("Crab", 2)
    score(table, pile, Ana=sharks, Ben=crabs)
    table.tap("Cy", *pile.take("Steal"))
    table.wait(60)
    assert not table.shown.armed
    assert of_kind(table.tap("Cy", sharks[0]), "error")[0]["code"] == "safe-set"
    table.tap("Ana", crabs[1])
    assert (table.pad.totals, table.shown.armed) == ((25, 5, 0), True)
    table.tap("Ben", *pile.take("Fluke"), crabs[0])
    table.tap("Cy", crabs[1])
    assert table.pad.totals == (25, 5, 5)


def test_a_tap_finds_a_card_that_was_keyed_in(table, pile):
    table.enter("lay Ana: Crab")
    table.tap("Cy", *pile.take("Steal"), *pile.take("Crab"))
    assert areas(table)["Ana"] == []


def test_a_press_after_a_net_is_no_breach(table, pile):
    table.tap("Cy", *pile.take("Net"))
    events = table.press("Cy")
    assert (said(events), of_kind(events, "verdict")) == ("Cy's Net takes no laid card.", [])


def test_each_block_counts_once_and_a_blocked_net_lapses(table, pile):
    (block,) = pile.take("Block")
    table.tap("Cy", *pile.take("Net"))
    table.tap("Ana", block, block)
    assert table.prompt.startswith("Cy's Net is blocked")
    table.wait(5.1)
    assert table.prompt.startswith("Take turns to draw")
    table.tap("Ben", *pile.take("Block"))
    assert table.prompt.startswith("Cy's Net: name an animal")


def test_a_breached_action_is_played_whichever_reader_shows_it(table, pile):
    table.press("Ben")
    table.tap("Ben", *pile.take("Study"))
    assert table.pad.table["actions"] == [{"card": "Study", "player": None, "stands": True}]


def test_an_orca_ends_play_only_if_its_holder_confirms(table, pile):
    (orca,) = pile.take("Orca")
    table.tap("Ana", orca)
    table.wait(15.1)
    assert table.shown.armed
    table.tap("Ana", orca)
    table.press("Cy", hold=1.5)
    assert table.shown.armed
    table.tap("Ana", orca)
    table.press("Ben")
    table.tap("Ben", orca)
    all_press(table)
    assert (table.pad.winners, table.pad.table["holds"]["Ben"]["Orca"]) == (("Ben",), 1)


def test_the_first_orca_tapped_after_a_typed_one_is_said_to_be_that_one(table, pile):
    first, second = pile.take("Orca", 2)
    table.enter("orca Ben")
    assert "If Ben holds two, tap the other one too." in str(table.tap("Ben", second))
    assert "Ben holds 2 Orcas." in str(table.tap("Ben", first))


@pytest.mark.parametrize("stolen", [0, 1])
def test_a_card_that_was_stolen_by_its_face_may_be_either_copy(table, pile, stolen):
    sharks = pile.take("Shark", 2)
    table.enter("fluke")
    table.tap("Ana", *sharks)
    table.enter("action Ben: Steal", "steal-from Ana: Shark", "fluke")
    table.tap("Ben", sharks[stolen])
    table.wait(3)
    table.tap("Ben", sharks[stolen])
    assert table.pad.totals == replay(table.stored.record()).totals == (5, 5, 0)


def test_a_whole_match_on_one_shared_reader(home, pile):
    table = TimedTable(
        home, "whale-tale", pile.deck, readers=[], shared=True, rules=["kingmaker", "monopoly"]
    )
    sharks = pile.take("Shark", 3)
    hands = ([*pile.take("Fin L1"), *pile.take("Fin R0")], sharks, [])
    table.tap(None, *pile.take("Fluke"))
    for name, cards in zip(EVERYONE, hands, strict=True):
        assert f"{name}, your turn" in table.prompt
        table.tap(None, *cards)
        table.press(name)
    table.tap(None, *pile.take("Fluke", 4), *pile.take("Seal", 4))
    all_press(table)
    for name, cards in zip(EVERYONE, (pile.take("Block"), [], pile.take("Orca")), strict=True):
        assert table.prompt.startswith(f"Game over! {name}, your turn")
        table.tap(None, *cards)
        table.press(name)
    assert of_kind(table.tap(None, hands[0][-1]), "error")[0]["code"] == "blocked"
    table.tap(None, sharks[0])
    assert table.prompt.startswith("Which whale has the Seal's colour?")
    table.tap(None, hands[0][-1])
    assert (table.pad.totals, table.pad.winners) == ((80, 0, 0), ("Ana",))


def test_a_table_may_count_everything_after_its_last_fluke(table, pile):
    table.tap("Ana", *pile.take("Fluke", 5))
    all_press(table)
    table.tap("Ben", *pile.take("Crab"), *pile.take("Seal"))
    all_press(table)
    assert (table.pad.totals, table.pad.finished) == ((0, 10, 0), True)


def test_a_pair_is_remembered_as_it_was_last_given(home, table):
    table.enter("pair: Fin, Seal", "pair: Fin, Crab", "pair: Fin, Seal")
    table.table.close()
    assert TimedTable(home, "whale-tale").pad.table["pairs"]["Fin"] == "Seal"


def test_a_decks_colours_need_no_asking(home):
    deck = (Card("Fin L1", "04A1B2C3", {"colour": "green"}), Card("Crab", "04A1B2C4", {"colour": "green"}))
    table = TimedTable(home, "whale-tale", deck, rules=["monopoly"])
    table.enter("lay Ana: 4 Crab, Fin L1, Fin R0")
    assert (table.pad.totals[0], table.pad.warnings) == (80, ())


def test_a_scoring_window_that_ran_out_stays_closed(table):
    table.enter("fluke", "lay Ana: Shark")
    table.wait(21)
    table.enter("pair: Humpback, Penguin")
    assert table.shown.armed
    table.resume()
    table.enter("undo", "undo")
    assert (table.shown.armed, areas(table)["Ana"], table.pad.table["flukes"]) == (True, [], 1)


def test_a_pair_remembered_for_one_box_does_not_overrule_a_deck_files_colours(home):
    TimedTable(home, "whale-tale").enter("pair: Humpback, Penguin")
    cards = (
        Card("Humpback L3", "04000001", {"colour": "blue"}),
        Card("Penguin", "04000002", {"colour": "green"}),
    )
    table = TimedTable(home, "whale-tale", cards, rules=["monopoly"])
    table.enter("lay Ana: 4 Penguin, Humpback L3, Humpback R0")
    assert table.pad.totals[0] == 90


def test_eaten_cards_cannot_be_laid_again(home):
    table = TimedTable(home, "whale-tale", rules=["kingmaker"])
    table.enter("lay Ana: 3 Shark", "orca Ben", "consume Ben: Ana, Shark")
    assert table.enter("lay Ana: 4 Shark")[0]["code"] == "play-over"
