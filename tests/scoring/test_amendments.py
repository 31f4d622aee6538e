"""Restoring, adding to a past round, switching a house rule, and players who come and go."""

import pytest

from companion.history import packing as codec
from scoring import Refusal, replay
from scoring.inputs import Moment
from scoring.match.corrections import restore_points
from scoring.match.log import COMPUTER, Played, RulesSet
from scoring.match.match import Match
from tests.support.matches import enter, new_match, record_of, refusal, reloaded
from tests.support.process import ROOT

ROUND = ("stop Ana", "centre: Wood", "hand Ana: 5 Grain, 7 Fish", "hand Ben: 4 Sheep", "score")


def labels(match, seat):
    return [line.label for line in match.pad().players[seat].lines]


def assert_it_keeps(match):
    """In its record, and in its stored log."""
    assert replay(record_of(match)) == reloaded(match).pad() == match.pad()


def test_restore_brings_back_a_run_of_undos_after_new_moves_and_can_be_undone():
    match = new_match("wheedle", *ROUND, *ROUND)
    enter(match, *["undo"] * 10, "deal", "stop Cy")
    assert enter(match, "restore").pad().totals == (58, 8, 0)
    assert refusal(match, "restore").code == "nothing-to-restore"
    assert enter(match, "undo").listing() == ["deal", "stop Cy"]
    assert enter(match, "redo").pad().totals == (58, 8, 0)
    assert_it_keeps(match)


def test_every_run_of_undos_stays_in_the_list_and_so_does_what_a_restore_put_aside():
    match = new_match(
        "any-game", "points Ana: 1", "points Ana: 2", "undo", "points Ben: 5", "undo", "points Cy: 7"
    )
    enter(match, "restore")
    points = [point for point in restore_points(match) if point.before_undo]
    assert [point.pad.totals for point in points] == [(1, 0, 7), (3, 0, 0)]
    match.change(match.restoring(points[1].mark))
    assert match.listing() == ["points Ana: 1", "points Ana: 2"]


def test_a_past_round_takes_a_forgotten_card_as_one_entry_that_can_be_corrected():
    match = new_match("wheedle", *ROUND, *ROUND, "end")
    forgotten = new_match("wheedle", "count Cy: 9 Gold", "count Ben: 7 Sheep").public_moves()
    change = match.inserting(4, forgotten, COMPUTER)
    assert (match.preview(change).pad().totals, match.pad().totals) == ((58, 18, 18), (58, 8, 0))
    match.change(change)
    assert enter(match, "correct 6: count Ben: 5 Sheep").pad().totals == (58, 9, 18)
    assert_it_keeps(match)
    assert enter(match, "undo", "undo").pad().totals == (58, 8, 0)
    assert match.finished


def test_a_house_rule_is_switched_for_the_whole_match_unless_a_move_conflicts():
    match = new_match("wheedle", "stop Ana", "centre: Wood", "hand Ana: 3 Wood", "score")
    assert enter(match, "rule-on: Strict-Stop").pad().totals == (-8, 0, 0)
    assert_it_keeps(match)
    assert (enter(match, "undo").game.rules, match.pad().totals) == ((), (2, 0, 0))
    assert refusal(new_match("wheels-vs-doors", "bet Ana: 1 A"), "rule-on: light").code == "conflict"


def test_a_wheedle_round_of_figures_needs_no_centre_and_figures_mix_with_hands():
    match = new_match("wheedle", "stop Ana", "points Ana: 21", "points Ben: 3-5", "score")
    assert (match.pad().totals, match.pad().warnings) == ((21, -2, 0), ())
    enter(match, "stop Ben", "points Ana: 4", "hand Ben: 5 Grain")
    assert refusal(match, "score").code == "no-centre"
    assert enter(match, "centre: Wood", "score").pad().totals == (25, 13, 0)
    assert labels(match, 0) == ["worked out at the table"] * 2


def test_a_whale_tale_figure_can_win():
    match = new_match("whale-tale", "lay Ana: 3 Shark", "points Ben: 20", "lay Ben: 2 Seal", "end")
    assert (match.pad().totals, match.pad().winners) == ((25, 30, 0), ("Ben",))


def test_a_wheedle_player_who_leaves_starts_no_round_and_cannot_win():
    match = new_match("wheedle", "points Ben: 50", "points Ana: 1", "score", "leave Ben")
    assert (match.pad().table["starter"], refusal(match, "hand Ben: Gold").code) == ("Cy", "has-left")
    assert refusal(match, "leave Cy").code == "player-count"
    assert refusal(match, "join Di").code == "no-joining"
    assert enter(match, "points Cy: 0", "score").pad().winners == ("Ana",)
    assert labels(match, 1)[-1] == "left the match"
    assert_it_keeps(match)


def test_a_team_that_leaves_neither_deals_nor_bets():
    match = new_match("wheels-vs-doors", "start", "leave Ben", "bet Cy: 1 A", "bet Ana: 1 B", "answer: equal")
    assert (match.pad().table["dealer"], match.pad().table["order"]) == ("Cy", ["Ana", "Cy"])
    assert enter(match, "next").pad().table["dealer"] == "Ana"


def test_the_bids_do_not_wait_for_a_player_who_has_left():
    match = new_match("heap-of-trouble", "leave Ana", "bid Ben: 1", "bid Cy: 2")
    assert (match.pad().table["leader"], match.pad().table["order"]) == ("Ben", ["Cy", "Ben"])
    enter(match, "pick Cy: Leadership", "pick Ben: Peru, Chad", "bid Ben: 3", "bid Cy: 2")
    assert match.pad().table["to_pick"] == "Ben"


def test_a_newcomer_joins_whale_tale_and_undo_takes_the_seat_away():
    match = new_match("whale-tale", "fluke", "lay Ana: Seal", "fluke", "join Di", "lay Di: 2 Crab")
    assert (match.progress()[0], match.pad().totals) == ((0, 0, 0, 0), (5, 0, 0, 10))
    assert_it_keeps(match)
    assert refusal(match, "remove 4").code == "conflict"
    assert len(enter(match, "undo", "undo").game.players) == 3


WILD = ("lay Ana: Fin L4, Bowhead R", "lay Ben: Gray R5")


def test_a_whale_that_a_wild_bowhead_completes_is_spared_and_a_steal_of_it_is_warned_of():
    match = new_match(
        "whale-tale", *WILD, "net: Fin", "net: Bowhead", "action Ben: Steal", rules=["wild-bowhead"]
    )
    assert match.pad().totals == (45, 0, 0)
    assert not [
        offer for offer in match.game.view(match.state, Moment(), None).offers if "from Ana" in offer.label
    ]
    assert "stolen from a whale" in enter(match, "steal-from Ana: Fin").pad().warnings[0]


def test_a_net_that_the_first_release_stored_keeps_its_catch():
    match = new_match("whale-tale", *WILD, rules=["wild-bowhead"])
    released = '{"play":{"verb":"net","seat":null,"species":"Fin"},"follows":false,"given":false}'
    match.repeat(codec.decode_entry(match.game, released))
    assert match.pad().totals == (0, 0, 0)
    assert_it_keeps(match)


def test_a_full_match_can_still_be_ended_and_undone(monkeypatch):
    monkeypatch.setattr("scoring.limits.LOG_ENTRIES", 3)
    match = new_match("any-game", *["points Ana: 1"] * 3)
    assert refusal(match, "points Ana: 1").code == "limit"
    assert enter(match, "end", "undo", "undo", "end").pad().winners == ("Ana",)


def test_a_stored_log_with_every_kind_of_amendment_opens():
    game = new_match("whale-tale").game
    lines = (ROOT / "tests/fixtures/format-2/amended-log.jsonl").read_text(encoding="utf-8").splitlines()
    match = Match(game, [codec.decode_entry(game, line) for line in lines])
    assert (match.outdated, match.game.rules, match.pad().totals) == (None, ("wild-bowhead",), (0, 37, 0, 5))


@pytest.mark.parametrize("game", ["wheedle", "whale-tale"])
def test_figures_cannot_pile_up_without_end(game):
    assert refusal(new_match(game, *["points Ana: 1"] * 200), "points Ben: 1").code == "limit"


def test_a_log_with_a_house_rule_that_is_gone_is_refused_by_name():
    with pytest.raises(Refusal, match="gone"):
        Match(new_match("any-game").game, [RulesSet(("gone",), ())])


def test_a_log_that_the_rules_refuse_opens_read_only():
    good = new_match("wheedle", *ROUND)
    match = Match(good.game, [*good.log.entries, Played(good.steps[-1].move)])
    assert match.pad().totals == (29, 4, 0)
    assert "refuse move 6" in refusal(match, "undo").message
