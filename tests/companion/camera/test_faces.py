"""Teaching a deck its faces, and reading cards with no stickers. The photographs are composed."""

import json
import shutil
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support.card_art import colour_deck, corner_deck, picture_deck
from tests.support.headless_thread import HeadlessThread
from tests.support.in_process import companion
from tests.support.photos import (
    GOODS,
    hand_of,
    laid_out,
    markers_of,
    printed_deck,
    save_printed,
    stickered,
    teach,
)
from tests.support.process import ROOT
from tests.support.scenes import CLEAN, fans, scattered, spread


@pytest.fixture
def saved(tmp_path):
    def save(data, name="photo.jpg"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


def read(game, *paths):
    run = companion("deck", "read", game, *paths, "--json")
    assert run.returncode == 0, run.stderr
    return [json.loads(line)["cards"] for line in run.stdout.splitlines()]


def sure(cards):
    return Counter(card["card"] for card in cards if card.get("sure"))


def only(*names):
    return {name: GOODS[name] for name in names}


def test_one_photograph_teaches_nine_goods_and_copies_are_counted_however_they_lie(tmp_path, saved):
    assert teach(tmp_path, "wheedle", GOODS).stdout.endswith("The deck knows 9 faces.\n")
    hand = ["Gold", "Sheep", "Gold", "Fish", "Gold", "Wood"]
    paths = [saved(hand_of(GOODS, hand, 3, way), f"{way.__name__}.jpg") for way in (spread, scattered, fans)]
    found = read("wheedle", *paths)
    assert [Counter(card["card"] for card in cards) for cards in found] == [Counter(hand)] * 3
    assert {"marker": None, "card": "Fish", "sure": True} in found[0]


@pytest.mark.parametrize(
    "pictures", [corner_deck("A", "123568"), dict(list(colour_deck("1").items()))], ids=["corner", "colour"]
)
def test_look_alikes_are_told_apart_and_an_untaught_one_is_never_sure(tmp_path, saved, pictures):
    deck = dict(zip(GOODS, pictures.values(), strict=False))
    *names, stranger = deck
    teach(tmp_path, "wheedle", {name: deck[name] for name in names}).check_returncode()
    (cards,) = read("wheedle", saved(hand_of(deck, [stranger, *names])))
    assert (sure(cards), len(cards)) == (Counter(names), len(deck))


@pytest.mark.parametrize("layout", [spread, scattered, fans])
def test_a_taught_face_in_an_untaught_colour_is_asked_about(tmp_path, saved, layout):
    pictures = colour_deck("3")
    teach(
        tmp_path, "wheedle", {"Gold": pictures["yellow 3"], "Herbs": pictures["green 3"]}
    ).check_returncode()
    (cards,) = read("wheedle", saved(hand_of(pictures, ["blue 3", "yellow 3", "blue 3"], 2, layout)))
    assert (len(cards), sure(cards) - Counter(["Gold"])) == (3, {})


def test_a_card_that_matches_nothing_is_listed_as_doubtful(tmp_path, saved):
    teach(tmp_path, "wheedle", only("Gold", "Fish")).check_returncode()
    (cards,) = read("wheedle", saved(hand_of(GOODS, ["Gold", "Wood"])))
    assert len(cards) == 2
    assert {"marker": None, "card": None, "sure": False} in cards


def test_an_untaught_card_that_fits_two_halves_of_taught_ones_is_one_card(tmp_path, saved):
    teach(tmp_path, "wheedle", only("Gold", "Fish")).check_returncode()
    mixed = GOODS["Wood"].copy()
    mixed[24:352, 24:-24], mixed[352:-24, 24:-24] = (
        GOODS["Gold"][352:-24, 24:-24],
        GOODS["Fish"][24:352, 24:-24],
    )
    (cards,) = read("wheedle", saved(hand_of({"mixed": mixed}, ["mixed"])))
    assert (len(cards), sure(cards)) == (1, {})


def test_the_frame_of_a_grainy_face_is_not_found_along_the_edges_of_other_cards(tmp_path, saved):
    dim = np.full_like(GOODS["Gold"], 200)
    dim[60:-60, 60:-60] = GOODS["Gold"][60:-60, 60:-60] // 2 + 40
    grain = np.random.default_rng(1).integers(0, 51, (44, 32, 1), np.uint8).repeat(16, 0).repeat(16, 1)
    teach(tmp_path, "wheedle", {"Gold": dim + grain[:, :504]}).check_returncode()
    (cards,) = read("wheedle", saved(hand_of(GOODS, ["Fish", "Wood", "Sheep"], 1, scattered)))
    assert cards == [{"marker": None, "card": None, "sure": False}] * 3


def test_an_untaught_card_that_the_pictures_edge_cuts_is_asked_about(tmp_path):
    teach(tmp_path, "wheedle", only("Gold")).check_returncode()
    table = np.full((900, 1200, 3), 60, np.uint8)
    table[100:804, 100:604], table[150:854, 900:] = GOODS["Gold"], GOODS["Wood"][:, :300]
    cv2.imwrite(str(path := tmp_path / "edge.png"), table)
    (cards,) = read("wheedle", path)
    assert (len(cards), sure(cards)) == (2, {"Gold": 1})


@pytest.mark.parametrize(
    ("cards", "names", "conditions", "cause"),
    [
        (["Wood", "Fish"], ["Wood"], CLEAN, "this shows 2 cards, and not 1"),
        (["Wood", "Fish"], ["Wood", "Fish"], replace(CLEAN, defocus=(14, 15)), "blurred"),
        (["Wood", "Gold"], ["Wood", "Fish"], CLEAN, "card 2, Fish, looks just like Gold"),
        (["Wood", "Wood"], ["Wood", "Fish"], CLEAN, "card 2, Fish, looks just like Wood"),
        (["Wood"], ["Plutonium"], CLEAN, "Plutonium"),
    ],
)
def test_a_bad_lesson_is_refused_whole_with_its_cause(tmp_path, saved, cards, names, conditions, cause):
    teach(tmp_path, "wheedle", only("Gold")).check_returncode()
    path = saved(laid_out([GOODS[name] for name in cards], 2, conditions))
    run = companion("deck", "teach", "wheedle", path, *names)
    assert (run.returncode, cause in run.stderr) == (1, True), run.stderr
    assert companion("deck", "faces", "wheedle").stdout.startswith("Gold\nThe deck knows 1 face.")


@pytest.mark.parametrize("size", [(1, 1), (3, 2000), (2000, 2), (40, 40)])
def test_a_picture_too_small_to_hold_a_card_has_none(tmp_path, size):
    teach(tmp_path, "wheedle", only("Gold")).check_returncode()
    Image.new("RGB", size, "red").save(path := tmp_path / "dot.png")
    assert read("wheedle", path) == [[]]
    assert "no card was found" in companion("deck", "teach", "wheedle", path, "Fish").stderr


def test_a_face_can_be_looked_at_renamed_and_forgotten(tmp_path, saved):
    teach(tmp_path, "wheedle", only("Gold", "Fish")).check_returncode()
    companion("deck", "faces", "wheedle", "--save", tmp_path / "faces").check_returncode()
    assert sorted(path.name.split("-")[0] for path in (tmp_path / "faces").iterdir()) == ["fish", "gold"]
    companion("deck", "rename", "wheedle", "gold", "Wood").check_returncode()
    companion("deck", "forget", "wheedle", "Fish").check_returncode()
    (cards,) = read("wheedle", saved(hand_of(GOODS, ["Gold", "Fish"])))
    assert (sure(cards), len(cards)) == ({"Wood": 1}, 2)


def test_a_taught_picture_holds_none_of_the_table(home, tmp_path):
    table = np.full((900, 1200, 3), (0, 0, 200), np.uint8)
    table[100:804, 300:804] = cv2.cvtColor(
        cv2.cvtColor(GOODS["Gold"], cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR
    )
    cv2.imwrite(str(path := tmp_path / "red.png"), table)
    companion("deck", "teach", "wheedle", path, "Gold").check_returncode()
    companion("deck", "faces", "wheedle", "--save", tmp_path / "faces")
    (face,) = (tmp_path / "faces").iterdir()
    assert np.ptp(np.asarray(Image.open(face)), axis=2).max() < 25


def test_a_tile_under_one_card_is_no_part_of_its_picture(tmp_path):
    table = np.full((1300, 2400, 3), 40, np.uint8)
    table[100:1200, 100:1200] = (90, 140, 170)
    table[300:1004, 400:904], table[300:1004, 1500:2004] = GOODS["Gold"], GOODS["Fish"]
    cv2.imwrite(str(path := tmp_path / "tile.png"), table)
    companion("deck", "teach", "wheedle", path, "Gold", "Fish").check_returncode()
    companion("deck", "faces", "wheedle", "--save", tmp_path / "faces")
    sizes = [Image.open(face).size for face in (tmp_path / "faces").iterdir()]
    assert [round(height / width, 1) for width, height in sizes] == [1.4, 1.4]


def test_stickers_and_faces_share_a_photograph_and_a_card_with_both_counts_once(home, tmp_path, saved):
    save_printed(home, deck := printed_deck("wheedle"))
    teach(tmp_path, "wheedle", only("Gold", "Fish")).check_returncode()
    (marker,) = markers_of(deck, Gold=1)
    (cards,) = read("wheedle", saved(hand_of({**GOODS, "both": stickered("Gold", marker)}, ["both", "Fish"])))
    assert cards == [{"marker": marker, "card": "Gold"}, {"marker": None, "card": "Fish", "sure": True}]


def test_overlapping_cards_with_stickers_are_not_counted_by_their_faces_too(home, tmp_path, saved):
    save_printed(home, deck := printed_deck("wheedle"))
    teach(tmp_path, "wheedle", GOODS).check_returncode()
    hand = {marker: stickered("Piglets", marker) for marker in markers_of(deck, Piglets=7)}
    (cards,) = read("wheedle", saved(hand_of(hand, hand, 5, scattered)))
    assert len(cards) == len(hand)


def test_faces_taught_for_one_game_of_the_standard_deck_serve_the_others(tmp_path, saved):
    deck = picture_deck(["8S", "KH"])
    teach(tmp_path, "hearts", deck).check_returncode()
    with HeadlessThread("play", "crazy-eights", "--players=Ana,Ben") as table:
        table.enter(f"photo Ben: {saved(hand_of(deck, deck))}")
        assert [player["total"] for player in table.enter("score")["players"]] == [60, 0]


def test_nothing_counts_while_a_card_is_doubtful_or_may_have_been_counted(tmp_path, saved):
    teach(tmp_path, "wheedle", only("Gold", "Fish")).check_returncode()
    hand, strange = saved(hand_of(GOODS, ["Gold", "Fish"])), saved(hand_of(GOODS, ["Gold", "Wood"]), "b.jpg")
    with HeadlessThread("play", "wheedle", "--players=Ana,Ben,Cy") as table:
        table.enter("stop Ana")
        assert table.enter(f"photo Ben: {strange}")["code"] == "doubtful-card"
        assert table.enter(f"photo Ben: {hand}")["table"]["hands"]["Ben"] == {"Gold": 1, "Fish": 1}
        assert table.enter(f"photo Ben: {hand}")["code"] == "again-or-more"
        assert table.enter(f"photo Ben: {hand}, more")["table"]["hands"]["Ben"] == {"Gold": 2, "Fish": 2}
        assert table.enter(f"photo Cy: {hand}")["table"]["hands"] == {
            "Ana": {},
            "Ben": {"Gold": 2, "Fish": 2},
            "Cy": {"Gold": 1, "Fish": 1},
        }
        three = saved(hand_of(GOODS, ["Gold", "Fish", "Gold"]), "c.jpg")
        assert table.enter(f"photo Cy: {three}, again")["table"]["hands"]["Cy"] == {"Gold": 2, "Fish": 1}


@pytest.mark.parametrize(
    ("flags", "lines", "held"),
    [
        ([], [], {"wheels": 2, "doors": 1}),
        (["--rule=light"], ["holds Red: 3 doors", "holds Blue: 3 doors"], {"wheels": 2, "doors": 1}),
        (
            [],
            ["holds Red: 3 doors", "holds Blue: 3 doors", "bet Blue: 1 B", "bet Red: 3 A", "answer: A"],
            {"wheels": 2, "doors": 4},
        ),
    ],
    ids=["opening", "recount", "draw"],
)
def test_a_retake_in_wheels_vs_doors_counts_no_card_twice(tmp_path, saved, flags, lines, held):
    deck = picture_deck(["Wheel", "Door"])
    teach(tmp_path, "wheels-vs-doors", deck).check_returncode()
    two = saved(laid_out(deck.values()))
    three = saved(laid_out(deck[name] for name in ("Wheel", "Wheel", "Door")), "b.jpg")
    with HeadlessThread("play", "wheels-vs-doors", "--players=Red,Blue", *flags) as table:
        for line in [*lines, f"photo Red: {two}"]:
            table.enter(line)
        assert table.enter(f"photo Red: {three}")["code"] == "again-or-more"
        assert table.enter(f"photo Red: {three}, again")["table"]["holdings"]["Red"] == held


def test_faces_stored_in_format_1_are_still_read(home, saved):
    shutil.copytree(ROOT / "tests/fixtures/faces-format-1", home.data, dirs_exist_ok=True)
    assert [sure(cards) for cards in read("wheedle", saved(hand_of(GOODS, ["Fish", "Gold"])))] == [
        {"Gold": 1, "Fish": 1}
    ]


def test_a_broken_file_of_faces_is_named_and_never_written_over(home, tmp_path):
    teach(tmp_path, "wheedle", only("Gold")).check_returncode()
    (path,) = home.data.rglob("*.faces")
    path.write_bytes(cut := path.read_bytes()[:500])
    run = teach(tmp_path, "wheedle", only("Fish"))
    assert (run.returncode, path.name in run.stderr, path.read_bytes()) == (1, True, cut)
