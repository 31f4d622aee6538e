from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.inputs import Moment
from tests.support.heap_of_trouble import COUNTRIES, FOUR, GAME
from tests.support.machine import NAMES, MatchMachine
from tests.support.matches import enter, new_match, refusal, said


def bidden(*bids, before=(), rules=()):
    """A match for as many players as there are bids."""
    players = (*FOUR, "Eve", "Flo")[: len(bids)]
    lines = (f"bid {name}: {bid}" for name, bid in zip(players, bids, strict=True))
    return new_match(GAME, *before, *lines, players=players, rules=rules)


def facts(match, *keys):
    return tuple(match.pad().table[key] for key in keys)


def test_the_lowest_opening_hand_leads_and_an_event_is_worth_five():
    hands = ("Ana: 1, 1, 1, 1, event", "Ben: 2x 1, 3x 2", "Cy: 3, 3, 1, 1, 1")
    match = new_match(GAME, *(f"opening {hand}" for hand in hands))
    assert (facts(match, "leader"), match.pad().warnings) == (("Ben",), ())


def test_a_record_gives_equal_hands_to_the_earliest_seat():
    match = new_match(GAME, "opening Cy: 5x 1", "opening Ben: 5x 1", "opening Ana: 5x 2")
    assert facts(match, "leader") == ("Ben",)
    assert facts(enter(match, "leader Cy"), "leader") == ("Cy",)


def test_incomplete_opening_hands_are_a_warning():
    assert new_match(GAME, "opening Ana: 1, 2", "opening Ben: 5x 1").pad().warnings == (
        "Ana's opening hand has 2 of its 5 cards entered",
        "Cy's opening hand has 0 of its 5 cards entered",
    )


def test_the_last_bid_reveals_each_bids_coins():
    match = new_match(GAME, "bid Cy: 1", "bid Ana: NOTHING", "bid Cy: 3, 2")
    assert facts(match, "ready", "bids", "order", "to_pick") == (["Ana", "Cy"], None, None, None)
    assert said(match, "bid Ben: 2") == "Bids: Cy 3 + 2 = 5; Ben 2; Ana nothing."
    assert facts(match, "order", "to_pick", "may_pass") == (["Cy", "Ben", "Ana"], "Cy", False)


@pytest.mark.parametrize("bid", ["4", "0", "3 2", "nothing, 1", "nothing, event", "Whisky", "1, evnet", "²"])
def test_every_bad_bid_meets_the_same_refusal(bid):
    refused = refusal(new_match(GAME), f"bid Ana: {bid}")
    assert (refused.code, refused.message) == ("bad-bid", refusal(new_match(GAME), "bid Ben: 99").message)


def test_a_bid_without_its_colon_is_not_quoted():
    assert refusal(new_match(GAME), "bid Ana 1, 1").message == (
        "check the player's name, and write it like this: bid Ana: 3, 2"
    )


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from([1, 1, 2, 3, "event"]), max_size=2), min_size=2, max_size=4))
def test_an_order_is_taken_exactly_when_the_money_allows_it(bids):
    match = bidden(*(", ".join(map(str, bid)) or "nothing" for bid in bids))
    void, allowed = any("event" in bid for bid in bids), []
    for seats in permutations(range(len(bids))):
        line = f"order: {', '.join(FOUR[seat] for seat in seats)}"
        if void or [sum(bids[s]) for s in seats] == sorted(map(sum, bids), reverse=True):
            allowed.append([FOUR[seat] for seat in seats])
            assert facts(enter(match, line), "order") == (allowed[-1],)
            enter(match, "undo")
        else:
            assert refusal(match, line).code == "against-the-money"
    assert facts(match, "order") == (allowed[0] if len(allowed) == 1 else None,)


def test_places_settle_each_tie_by_itself():
    match = enter(bidden("1", "3", "1", "3"), "place Cy")
    assert refusal(match, "pick Ben: Peru").message == "The picking order is not settled: Ben and Di are tied"
    assert facts(enter(match, "place Di"), "order") == (["Di", "Ben", "Cy", "Ana"],)


def test_a_bid_is_mended_until_the_first_pick_and_the_order_is_then_settled_anew():
    match = enter(bidden("2", "2", "1"), "order: Ben, Ana, Cy", "bid Cy: 1, 1")
    assert facts(match, "order") == (None,)
    enter(match, "order: Cy, Ana, Ben", "pick Cy: Peru")
    assert refusal(match, "bid Ana: 3").code == "out-of-phase"


def test_passing_stops_when_the_cards_suffice_for_everyone():
    match = enter(bidden("3, 3", "3, 2", "3, 1", "3", "2", "1"), "pick Ana: Peru", "pass Ben", "pass Cy")
    assert facts(match, "may_pass") == (True,)
    assert refusal(enter(match, "pass Di"), "pass Eve").code == "must-pick"
    assert "the last player takes all" in refusal(enter(match, "pick Eve: Chad"), "pass Flo").message


@pytest.mark.parametrize("rest", [["Chad, Leadership"], ["leadership", "Chad"]])
def test_the_last_player_takes_all_and_leads_only_from_the_end_of_the_turn(rest):
    match = enter(bidden("2", "1"), "pick Ana: Peru")
    for cards in rest:
        assert facts(match, "leader", "to_pick", "turn") == ("Ana", "Ben", 1)
        enter(match, f"pick Ben: {cards}")
    assert facts(match, "leader", "order", "turn") == ("Ben", None, 2)


def test_nothing_draws_an_item_at_its_place_or_when_the_cards_run_out():
    match = enter(bidden("3", "2", "nothing", "nothing"), "order: Ana, Ben, Di, Cy")
    assert "draw" not in said(match, "pick Ana: Peru")
    assert said(match, "pick Ben: Leadership").endswith("Di: take Nothing back, and draw an item.")
    assert said(match, "pick Di: Chad").endswith("Cy: take Nothing back, and draw an item. Ben leads turn 2.")


REVEALED = ("reveal: Peru, Chad", "give Cy: Fiji", "bid Ana: 3", "bid Ben: 2", "bid Cy: 1")


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["opening Ana: 6x 1"], "too-many"),
        (["opening Ana: 4"], "bad-coins"),
        (["bid Ana: 1", "pick Ana: Peru"], "bids-open"),
        (["order: Ana, Ben, Cy"], "bids-open"),
        (["reveal: Peru, peru"], "in-play"),
        (["reveal: Peru, Leadership"], "not-a-country"),
        (["discard: Peru"], "unknown-card"),
        ([*REVEALED, "opening Ana: 5x 1"], "out-of-phase"),
        ([*REVEALED, "order: Ana, Ben"], "bad-order"),
        ([*REVEALED, "order: Ana, Ben, Ben"], "bad-order"),
        ([*REVEALED, "place Ben"], "not-tied"),
        ([*REVEALED, "event Ben"], "no-event"),
        ([*REVEALED, "pick Ben: Peru"], "out-of-turn"),
        ([*REVEALED, "pass Cy"], "out-of-turn"),
        ([*REVEALED, "pick Ana: Oman"], "unknown-card"),
        ([*REVEALED, "pick Ana: Peru, Chad"], "one-card"),
        ([*REVEALED, "pick Ana: Peru", "pick Ben: PERU"], "taken"),
        ([*REVEALED, "pick Ana: Peru", "order: Ana, Ben, Cy"], "out-of-phase"),
        ([*REVEALED, "pick Ana: Peru", "reveal: Oman, Chad"], "out-of-phase"),
        ([*REVEALED, "satisfy Ana: Fiji"], "not-yours"),
        ([*REVEALED, "unsatisfy Cy: Fiji"], "not-satisfied"),
        ([*REVEALED, "satisfy Cy: Fiji", "satisfy Cy: Fiji"], "satisfied"),
        ([*REVEALED, "give Cy: Fiji"], "in-play"),
        ([*REVEALED[1:], "pick Ana: Fiji"], "in-play"),
        ([*REVEALED[1:], "pick Ana: Leadershp"], "unknown-card"),
        ([*REVEALED[1:], "pick Ana: Peru", "pick Ben: Chad", "pick Cy: Oman"], "unknown-card"),
    ],
)
def test_what_the_rules_forbid_is_refused(lines, code):
    assert refusal(new_match(GAME, *lines[:-1]), lines[-1]).code == code


def test_a_satisfied_character_that_changes_hands_wins_at_once():
    gifts = ("Ana: Peru", "Ana: Chad", "Ben: Fiji")
    match = new_match(GAME, *(f"{verb} {gift}" for gift in gifts for verb in ("give", "satisfy")))
    enter(match, "give Ana: Oman", "bid Cy: 2")
    assert (match.pad().totals, match.finished) == ((2, 1, 0), False)
    pad = enter(match, "give Ana: fiji").pad()
    assert (pad.totals, pad.winners) == ((3, 0, 0), ("Ana",))
    assert [line.label for line in pad.players[0].lines][2:] == ["Oman, not satisfied", "Fiji, satisfied"]
    assert "bid Cy: •••" in match.listing()


def test_unsatisfy_and_discard_take_the_point_away():
    match = new_match(GAME, "give Ana: Peru", "give Ana: Chad", "satisfy Ana: Peru", "satisfy Ana: Chad")
    enter(match, "unsatisfy Ana: Peru", "discard: Chad")
    assert (match.pad().totals, facts(match, "characters")[0]["Ana"]) == ((0, 0, 0), {"Peru": False})


def test_an_ability_that_takes_a_card_from_the_middle_lets_a_player_pass_or_ends_the_turn():
    match = new_match(GAME, *REVEALED, "pick Ana: Leadership", "give Ana: Peru")
    assert facts(match, "middle", "may_pass") == (["Chad"], True)
    assert facts(enter(match, "discard: Chad"), "turn") == (2,)


def test_end_gives_the_win_to_the_best_totals():
    lines = (f"{verb} {gift}" for gift in ("Ana: Peru", "Cy: Chad") for verb in ("give", "satisfy"))
    assert new_match(GAME, *lines, "end").pad().winners == ("Ana", "Cy")


def test_an_items_name_shows_only_under_the_house_rule():
    assert facts(bidden("2 (Whisky)", "1"), "bids")[0]["Ana"] == ["2"]
    assert facts(bidden("2 (Whisky)", "1", rules=["item-names"]), "bids")[0]["Ana"] == ["2 (Whisky)"]


STAKES = ("1", "2", "3", "3, 1", "2x 3", "3, 2", "event", "event, 1", "nothing", "4")
OF_A_COUNTRY = ("pick", "satisfy", "unsatisfy", "give", "discard", "turn-up", "show", "offer")
ANY_LINE = (
    *("bid {name}: {stakes}", "opening {name}: {stakes}", "reveal: {country}, {other}", "order: {order}"),
    *(f"{verb} {{name}}" for verb in ("leader", "pass", "place", "event", "withdraw")),
    *(f"{verb} {{name}}: {{country}}" for verb in OF_A_COUNTRY),
)


class HeapMachine(MatchMachine):
    game = GAME
    rule_sets = ((), ("item-names",))

    def line(self):
        """Mostly what the turn calls for, or no match would get past its first bids."""
        if self.chance.random() < 0.75 and not self.match.finished:
            return self.fitting()
        order = ", ".join(self.chance.sample(NAMES, len(NAMES)))
        return self.one_of(*ANY_LINE, stakes=STAKES, country=COUNTRIES, other=COUNTRIES, order=[order])

    def fitting(self):
        table = self.match.pad().table
        present = [NAMES[seat] for seat in self.match.game.players.present]
        held = ((name, *each) for name in present for each in table["characters"][name].items())
        if wanting := [f"satisfy {name}: {country}" for name, country, satisfied in held if not satisfied]:
            return self.one_of(*wanting)
        if table["phase"] == "ordering":
            return self.one_of("place {name}")
        if chooser := table["to_pick"]:
            picks = [card or f"Land {table['turn']}{slot}" for slot, card in enumerate(table["middle"])]
            others = [f"pass {chooser}", *[f"give Ana: Isle {len(self.match.steps)}"] * (table["turn"] - 1)]
            return self.one_of(*(f"pick {chooser}: {card}" for card in picks), *others)
        waiting = [name for name in present if name not in table["ready"]]
        return self.one_of("bid {name}: {stakes}", name=waiting, stakes=STAKES)

    def milestones(self):
        pad = self.match.pad()
        return pad.table["phase"], f"turn {pad.table['turn']}", f"best {max(pad.totals)}"


def test_random_play_holds_the_invariants_through_to_a_win():
    HeapMachine.run(matches=8, bursts=10, reaching={"ordering", "picking", "turn 3", "best 3"})


def test_whoever_picks_a_country_is_told_to_satisfy_it_even_in_the_next_turn():
    match = enter(bidden("3", "2", "1"), "pick Ana: Fiji")
    assert match.game.view(match.state, Moment(), 0).scene.tasks[0].startswith("Use the ability of Fiji")
    view = match.game.view(enter(match, "pick Ben: Leadership", "pick Cy: Peru").state, Moment(), 2)
    assert view.scene.tasks[2].startswith("Satisfy a character if you can")
    assert view.offers[0].id == "satisfy"


def test_the_first_seat_is_not_told_that_it_leads_until_the_table_has_said_so():
    match = new_match(GAME)
    view = match.game.view(match.state, Moment(), 0)
    assert view.scene.tasks[0].startswith("You lead, unless another has fewer coins: deal")
    assert not view.offer("leader").for_host
    view = match.game.view(enter(match, "leader Ben").state, Moment(), 1)
    assert view.scene.tasks[1].startswith("You lead: deal")
