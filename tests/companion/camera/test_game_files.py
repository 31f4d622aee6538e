"""Printed stickers and photographs in games that come from a file."""

from tests.support.headless_thread import HeadlessThread
from tests.support.in_process import companion
from tests.support.photos import markers_of, photo_of
from tests.support.process import ROOT
from tests.support.saved import saved_deck


def test_stickers_printed_for_hearts_are_read_in_crazy_eights(home, tmp_path):
    companion("deck", "labels", "hearts", tmp_path / "cards.pdf").check_returncode()
    deck = saved_deck(home, "standard")
    (photo := tmp_path / "hand.jpg").write_bytes(photo_of(markers_of(deck, **{"8S": 1, "KH": 1})))
    with HeadlessThread("play", "crazy-eights", "--players=Ana,Ben") as table:
        assert table.enter(f"photo Ben: {photo}")["table"]["hands"]["Ben"] == {"8S": 1, "KH": 1}
        assert [player["total"] for player in table.enter("score")["players"]] == [60, 0]


def test_a_file_that_is_not_on_the_shelf_has_stickers_of_its_own(home, tmp_path):
    picnic = ROOT / "tests/fixtures/game-file-1/home/games/picnic.toml"
    companion("deck", "labels", picnic, tmp_path / "cards.pdf").check_returncode()
    deck = saved_deck(home, "picnic")
    (photo := tmp_path / "hand.jpg").write_bytes(photo_of(markers_of(deck, Berry=3, Wasp=1)))
    with HeadlessThread("play", picnic, "--players=Ana,Ben") as table:
        table.enter(f"photo Ana: {photo}")
        assert [player["total"] for player in table.enter("score")["players"]] == [4, 0]
