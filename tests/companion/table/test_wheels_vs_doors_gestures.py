import pytest

from tests.support.virtual_time import TimedTable, of_kind
from tests.support.wheels_vs_doors import BETS, GAME, OPENING, TEAMS, holdings, new_pile

SHARED = {"readers": [], "shared": True}


@pytest.fixture
def pile():
    return new_pile()


@pytest.fixture
def vs(pile):
    return {"A": pile.take("VS 2")[0], "B": pile.take("VS 4")[0]}


def seated(home, pile, *lines, **options):
    table = TimedTable(home, GAME, pile.deck, TEAMS, **options)
    table.enter(*lines)
    return table


def betting(home, pile, vs, *lines, **options):
    table = seated(home, pile, *OPENING, **options)
    table.tap(None if options.get("shared") else "Red", *vs.values())
    table.enter(*lines)
    return table


def bets(table):
    return {name: f"{bet['chips']} {bet['side']}" for name, bet in table.pad.table["bets"].items()}


def test_an_opening_card_counts_once_and_moves_visibly(home, pile):
    table, (wheel,) = seated(home, pile), pile.take("Wheel")
    assert table.prompt == "Everyone: take three cards, and tap each one"
    table.tap("Red", wheel, wheel, *pile.take("Door"))
    assert holdings(table.pad) == [(1, 1), (0, 0), (0, 0)]
    assert of_kind(table.tap("Blue", wheel), "pad")[0]["said"] == "That wheel counts for Blue, not Red."
    assert holdings(table.pad) == [(0, 1), (1, 0), (0, 0)]


def test_only_the_dealer_turns_the_vs_cards_and_each_counts_once(home, pile, vs):
    table = seated(home, pile, *OPENING)
    assert table.prompt == "Red: turn over two VS cards, and tap them"
    table.tap("Blue", vs["B"])
    table.tap("Red", vs["A"], vs["A"])
    assert table.prompt == "Red: tap the other VS card"
    table.tap("Red", vs["B"], *pile.take("VS"))
    assert [(card.side, card.face) for card in table.stored.match.state.versus] == [
        ("A", "VS 2"),
        ("B", "VS 4"),
    ]
    assert table.prompt.startswith("Blue: which has more? Tap")


def test_a_wheel_tapped_between_settlements_says_why_it_is_not_stored(home, pile, vs):
    table = betting(home, pile, vs)
    touch, note = table.tap("Blue", *pile.take("Wheel"))
    assert (touch["event"], note["text"]) == ("touch", f"That card is not asked for now. {table.prompt}")


def test_presses_count_chips_and_wrap_from_the_cap_to_one(home, pile, vs):
    table, seen = betting(home, pile, vs), []
    table.press("Blue")
    assert bets(table) == {}
    table.tap("Blue", vs["B"])
    for _ in range(5):
        table.press("Blue")
        seen.append(bets(table)["Blue"])
    assert seen == ["1 B", "2 B", "3 B", "1 B", "2 B"]
    table.tap("Blue", vs["A"])
    assert bets(table) == {"Blue": "2 A"}


def test_an_empty_handed_team_wraps_at_three(home, pile):
    table = seated(
        home, pile, *OPENING, "holds Blue: nothing", *["next"] * 3, "bet Red: 3 A", "bet Blue: 3 A"
    )
    table.wait(3)
    table.press("Red")
    table.press("Blue")
    assert bets(table) == {"Red": "4 A", "Blue": "1 A"}


def test_with_no_reader_the_button_goes_through_both_cards(home, pile):
    table, seen = seated(home, pile, *OPENING, readers=[]), []
    assert table.prompt == "Blue: which has more, A or B? A is the left VS card"
    for _ in range(7):
        table.press("Blue")
        seen.append(bets(table)["Blue"])
    assert seen == ["1 A", "2 A", "3 A", "1 B", "2 B", "3 B", "1 A"]


def test_a_long_press_takes_back_that_teams_chip_or_the_dealers_answer(home, pile, vs):
    table = betting(home, pile, vs, "bet Blue: 1 A", *BETS)
    table.tap("Red", vs["B"])
    assert table.pad.table["answer"] == "B"
    table.press("Red", hold=1.5)
    table.press("Blue", hold=1.5)
    assert (table.pad.table["answer"], bets(table)) == (None, {"Red": "2 B", "Blue": "1 A", "Green": "3 B"})


@pytest.mark.parametrize(("reader", "options"), [("Red", {}), (None, SHARED)])
def test_both_vs_cards_mean_equal(home, pile, vs, reader, options):
    table = betting(home, pile, vs, *BETS, **options)
    table.tap(reader, vs["A"], vs["A"])
    assert table.pad.table["answer"] == "A"
    table.tap(reader, vs["B"])
    assert (table.pad.table["dealer"], table.pad.totals) == ("Blue", (2, 3, 1))


def test_teams_tap_until_what_is_due_is_reached(home, pile, vs):
    table = betting(home, pile, vs, *BETS, "answer: A")
    assert of_kind(table.tap("Green", *pile.take("Door")), "error")[0]["code"] == "not-held"
    table.tap("Green", *pile.take("Wheel"))
    assert of_kind(table.tap("Green", *pile.take("Wheel")), "error")[0]["code"] == "nothing-due"
    table.tap("Red", vs["B"], *pile.take("Wheel"), *pile.take("Door"))
    table.tap("Blue", *pile.take("Door"))
    assert table.prompt == "Blue: draw 1 more card and tap it"
    table.tap("Blue", *pile.take("Wheel"))
    assert (holdings(table.pad), table.pad.table["dealer"]) == ([(1, 0), (1, 4), (0, 0)], "Blue")


def test_a_resume_keeps_the_vs_cards_the_side_and_the_tags(home, pile, vs):
    table, (door,) = betting(home, pile, vs, *BETS[1:]), pile.take("Door")
    table.tap("Blue", vs["A"])
    table.resume()
    table.press("Blue")
    table.press("Blue")
    table.tap("Red", vs["A"])
    table.tap("Blue", door)
    table.resume()
    table.tap("Blue", door)
    assert (holdings(table.pad)[1], table.pad.table["due"]["Blue"]) == ((0, 4), 1)


def test_the_next_team_hosts_for_a_dealer_with_no_reader(home, pile, vs):
    table = seated(home, pile, *OPENING, readers=["Blue", "Green"])
    assert table.prompt.startswith("Blue: turn over")
    table.tap("Blue", *vs.values())
    table.enter(*BETS)
    table.tap("Blue", vs["B"])
    assert table.pad.table["answer"] == "B"


def test_a_whole_match_on_one_shared_reader(home, pile, vs):
    table = seated(home, pile, **SHARED)

    def turn(name, *cards):
        assert table.prompt.startswith(f"{name}: ")
        assert of_kind(table.tap(None, *cards), "error") == []

    for name in TEAMS:
        turn(name, *pile.take("Wheel" if name == "Red" else "Door", 3))
    for question in range(3):
        order = [*TEAMS[question + 1 :], *TEAMS[: question + 1]]
        turn(order[-1], *vs.values())
        for name in order:
            turn(name, vs["A" if name == "Red" else "B"])
            for _ in range(3 if name == "Red" else 1):
                table.press(name)
        turn(order[-1], vs["A"])
        for name in order:
            turn(name, *(pile.take("Wheel", 3) if name == "Red" else pile.take("Door")))
    assert (table.pad.totals, table.pad.winners) == ((12, 0, 0), ("Red",))


def test_the_light_way_recounts_from_nothing_and_a_press_closes(home, pile, vs):
    table, wheels = seated(home, pile, rules=["light"]), pile.take("Wheel", 10)
    table.tap("Red", *wheels[:3])
    table.tap("Blue", *pile.take("Door", 3))
    table.tap("Green", *pile.take("Door", 3))
    table.press("Red")
    table.wait(3)
    table.tap("Red", *wheels[:5])
    table.tap("Green", vs["A"])
    table.press("Blue")
    table.press("Blue")  # too soon to close another
    assert (table.pad.totals, table.pad.table["question"]) == ((5, 3, 0), 2)
    table.tap("Red", *wheels)
    table.wait(3)
    assert not table.pad.finished
    table.press("Green")
    assert (table.pad.winners, table.pad.warnings) == (("Red",), ())


def test_the_light_way_hands_the_shared_reader_on_and_the_dealer_closes(home, pile):
    table = seated(home, pile, *OPENING, rules=["light"], **SHARED)
    table.press("Green")
    assert table.prompt.startswith("Blue: ")
    table.press("Blue")
    assert table.prompt.startswith("Green: ")
    table.tap(None, *pile.take("Door", 10))
    table.press("Red")
    assert (table.pad.totals, table.pad.winners) == ((2, 3, 10), ("Green",))


def test_a_card_that_is_given_back_and_drawn_again_counts_for_both(home, pile, vs):
    table, (wheel,) = betting(home, pile, vs, *BETS, "answer: A"), pile.take("Wheel")
    table.tap("Green", wheel)
    table.tap("Blue", wheel, wheel)
    table.resume()
    assert (holdings(table.pad), table.pad.table["due"]) == ([(2, 1), (1, 3), (0, 0)], {"Red": -2, "Blue": 1})


def test_a_vs_card_does_not_leave_opening_cards_out(home, pile, vs):
    table = seated(home, pile, *OPENING[:2])
    assert "Not now. Green" in of_kind(table.tap("Red", vs["A"]), "note")[0]["text"]
    assert table.stored.match.state.opening
