import pytest

import scoring
from tests.support.matches import enter, new_match, refusal

ROUND = ("stop Ana", "centre: Wood", "hand Ana: 5 Grain", "hand Ben: 4 Sheep", "score")


def test_the_public_surface_is_small_and_explicit():
    assert sorted(scoring.__all__) == ["Pad", "PadLine", "PlayerScore", "Refusal", "replay"]


def test_undo_and_redo_walk_the_log_which_only_grows():
    match = new_match("wheedle", *ROUND, "undo", "undo", "redo", "redo")
    assert (match.pad().totals, len(match.log.entries)) == ((15, 4, 0), 9)
    assert refusal(match, "redo").code == "nothing-to-redo"
    assert refusal(new_match("wheedle"), "undo").code == "nothing-to-undo"


def test_a_new_move_ends_the_chance_to_redo():
    assert refusal(new_match("wheedle", "deal", "undo", "stop"), "redo").code == "nothing-to-redo"


def test_undo_for_a_player_leaves_the_others():
    match = new_match("wheedle", *ROUND[:4], "undo Ana")
    assert match.listing() == ["stop Ana", "centre: Wood", "hand Ben: 4 Sheep"]
    assert refusal(match, "undo Cy").message == "Cy has nothing to undo"
    assert enter(match, "redo").listing() == list(ROUND[:4])


def test_a_finished_match_takes_only_undo_and_corrections():
    match = new_match("wheedle", *ROUND, "end")
    assert {refusal(match, line).code for line in ("deal", "arm", "end", "handicap Ana: 5")} == {"finished"}
    assert enter(match, "correct 4: hand Ben: 9 Gold").pad().winners == ("Ben",)
    assert enter(match, "undo").pad().winners == ("Ana",)
    assert not enter(match, "undo").finished


def test_a_correction_is_checked_like_a_first_entry_and_against_later_moves():
    match = new_match("wheedle", *ROUND)
    assert refusal(match, "correct 3: hand Ana: 6 Grain").code == "too-many"
    assert refusal(match, "correct 3: hand Ana: 4 Sheep").message.startswith(
        "That conflicts with a later entry (Ben's hand: 4 Sheep): That would make 8 Sheep"
    )
    assert "a later entry (score)" in refusal(match, "remove 2").message
    assert refusal(match, "remove 6").code == "no-such-move"


def test_a_preview_changes_nothing():
    match = new_match("wheedle", *ROUND)
    assert (match.preview(match.correcting(1, None)).pad().totals, match.pad().totals) == (
        (10, 4, 0),
        (15, 4, 0),
    )


def test_corrections_undo_in_their_order():
    match = new_match("any-game", "points Ana: 1", "correct 1: points Ana: 2", "points Ben: 5", "remove 1")
    totals = [match.pad().totals[:2]] + [enter(match, "undo").pad().totals[:2] for _ in range(4)]
    assert totals == [(0, 5), (2, 5), (2, 0), (1, 0), (0, 0)]


def test_undo_passes_by_what_came_with_the_deck():
    match = new_match("wheedle")
    match.play([new_match("wheedle", "deal").steps[0].move], given=True)
    assert refusal(match, "undo").code == "nothing-to-undo"


def test_progress_has_a_point_for_each_round():
    assert new_match("wheedle", *ROUND, *ROUND, "deal").progress() == [(0, 0, 0), (15, 4, 0), (30, 8, 0)]


def test_a_record_is_refused_at_a_correction_that_the_next_would_have_mended():
    moves = ["points Ana: 1", "score", "points Ana: 1", "points Ana: 5", "score", "points Ben: 2"]
    record = ["game: any-game", "players: Ana, Ben", *moves, "correct 1: points Ana: 7"]
    assert scoring.replay("\n".join([*record, "correct 3: points Ana: 10"])).totals == (22, 2)
    with pytest.raises(scoring.Refusal, match=r"conflicts with a later entry \(Ana's points: 5\)") as refused:
        scoring.replay("\n".join([*record, "correct 3: points Ana: 999999999", "correct 3: points Ana: 10"]))
    assert refused.value.line == 10
