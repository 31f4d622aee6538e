"""Deck files, as people save them."""

import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.decks.csv_file import load_deck_file, read_deck, write_deck
from scoring import Refusal
from scoring.cards import Card
from scoring.games import GAMES
from tests.support.commands import (
    answer,
    play_headless,
    printed,
)
from tests.support.deck_files import empty
from tests.support.in_process import companion

CLEAN = "uid,card\n04A1B2C3D4E580,Sheep\n04000123,Gold\n"
CARDS = (Card("Sheep", "04A1B2C3D4E580"), Card("Gold", "04000123"))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        ("Zoë's deck – 2026;;\r\n;;\r\n" + CLEAN.replace(",", ";").replace("\n", ";\r\n")).encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        b"sep=;\nN ; CARD ; Uid\n\nx; sheep\xc2\xa0; 04:a1:b2:c3:d4:e5:80\n;Fish;\n;GOLD ;4 0 1 0x23",
        b'"uid", "card" \n"04-A1-B2-C3-D4-E5-80" , "Sheep"\nuid,card\n0x04000123,Gold,"a\nb"\n',
    ],
)
def test_a_deck_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "deck.csv").write_bytes(saved)
    assert load_deck_file(empty("wheedle"), tmp_path / "deck.csv").cards == CARDS


@pytest.mark.parametrize("uids", [("0563537490", "0012345678"), ("563537490", "12345678")])
def test_decimal_uids_are_taken_even_if_a_spreadsheet_drops_their_zeros(uids):
    deck = read_deck(empty("wheedle"), "uid,card\n{},Sheep\n{},Gold\n".format(*uids))
    assert deck.cards == (Card("Sheep", "52E69621"), Card("Gold", "4E61BC00"))


def test_eight_digits_among_hex_uids_are_hex():
    assert read_deck(empty("wheedle"), CLEAN + "12345678,Fish\n0563537490,Fish\n").cards[2].uid == "12345678"


def test_a_tag_is_the_same_card_in_either_byte_order():
    deck = read_deck(empty("wheedle"), CLEAN)
    assert [deck.find(uid) for uid in ("80E5D4C3B2A104", "23010004", "04000124")] == [*CARDS, None]


def test_a_deck_with_two_tags_that_mirror_each_other_still_opens():
    deck = read_deck(empty("wheedle"), CLEAN + "23010004,Fish\n").checked()
    assert [deck.find(uid).face for uid in ("04000123", "23010004")] == ["Gold", "Fish"]


def test_accents_read_the_same_composed_or_not():
    text = "uid,card,likes\n04000001,Åland,Surströmming\n"
    assert read_deck(empty("heap-of-trouble"), unicodedata.normalize("NFD", text)) == read_deck(
        empty("heap-of-trouble"), text
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CLEAN + "4.00123E+12,Fish\n", 4, "a spreadsheet has rounded it"),
        (CLEAN + "04:00:01:23,Fish\n", 4, "already on Gold"),
        (CLEAN + "04000124,Shep\n", 4, "the nearest is 'Sheep'"),
        (CLEAN + "04000124,\n", 4, "no card"),
        (CLEAN + "8804A1B2,Fish\n", 4, "cut short"),
        (CLEAN + '04000124,"Fish\n04000125,Fish\n', 4, "quote"),
        (CLEAN + "".join(f"0400020{n},Gold\n" for n in range(9)), 12, "one Gold too many"),
        ("tag,face\n04000001,Gold\n", 1, "'uid' and 'card'"),
        ("uid,card,uid\n", 1, "two 'uid' columns"),
        (CLEAN + "x" * 3000, 4, "2,000 characters"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line(text, line, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_deck(empty("wheedle"), text)
    assert refused.value.line == line


@pytest.mark.parametrize("game", ["wheedle", "whale-tale", "wheels-vs-doors", "heap-of-trouble", "hearts"])
@settings(max_examples=60)
@given(data=st.data())
def test_any_bytes_give_a_deck_that_exports_or_a_refusal(tmp_path, game, data):
    faces = [*GAMES[game].box.census, "Sei L3", "=1+1", "'-", "3", "red", '"', "\x1b"]
    cells = st.sampled_from(faces) | st.text(max_size=5)
    row = st.tuples(st.binary(min_size=4, max_size=4).map(bytes.hex) | cells, cells, cells, cells).map(
        ",".join
    )
    text = st.lists(row, max_size=3).map(lambda rows: "\n".join(["uid,card,colour,likes", *rows]).encode())
    (file := tmp_path / "deck.csv").write_bytes(data.draw(text | st.binary(max_size=60)))
    try:
        deck = load_deck_file(empty(game), file)
    except Refusal as refusal:
        assert re.match(rf"{re.escape(str(file))}:\d+: ", refusal.message)  # noqa: PT017
    else:
        assert read_deck(empty(game), write_deck(deck)) == deck


def test_an_exported_uid_is_nothing_that_a_spreadsheet_takes_for_a_number():
    assert write_deck(read_deck(empty("wheedle"), CLEAN)).splitlines()[2] == "0x04000123,Gold"


def test_import_list_export_and_check(tmp_path):
    file = tmp_path / "Our deck.csv"
    file.write_text(CLEAN)
    assert companion("deck", "import", "wheedle", file).returncode == 0
    assert companion("deck", "list").stdout.startswith("Our deck (wheedle): 2 cards")
    assert read_deck(empty("wheedle"), companion("deck", "export", "wheedle").stdout).cards == CARDS
    checked = json.loads(companion("deck", "check", "wheedle", file, "--json").stdout)
    assert (checked["cards"][0], checked["missing"]["Sheep"]) == (
        {"uid": "04A1B2C3D4E580", "card": "Sheep"},
        6,
    )
    file.write_text("uid,card\n")
    assert "--replace" in companion("deck", "import", "wheedle", file).stderr
    file.write_text("uid,card\nzz,Gold\n")
    assert (
        companion("deck", "check", "wheedle", file).stderr == f"{file}:2: 'zz' is not a UID: it is not hex\n"
    )


def test_a_decks_name_is_never_a_path(home, tmp_path):
    (tmp_path / "deck.csv").write_text(CLEAN)
    printed("deck", "import", "wheedle", tmp_path / "deck.csv", "--name=../../x")
    assert [path.parent for path in home.data.parent.rglob("*.json")] == [home.decks / "wheedle"]
    assert read_deck(empty("wheedle"), printed("deck", "export", "wheedle", "../../X")).cards == CARDS


@pytest.mark.parametrize("cell", ["012", "12,00", "1.20E+01", "１２"])
def test_a_marker_as_a_spreadsheet_writes_it(cell):
    assert read_deck(empty("wheedle"), f"marker;card\n{cell};Gold\n").markers == {12}


def test_a_deck_file_has_a_marker_a_uid_or_both():
    deck = read_deck(
        empty("wheedle"), "uid,marker,card\n04A1B2C3,0,Sheep\n,12.0,Gold\n04A1B2C4,,Fish\n,,Wood\n"
    )
    assert deck.cards == (
        Card("Sheep", "04A1B2C3", marker=0),
        Card("Gold", marker=12),
        Card("Fish", "04A1B2C4"),
    )
    assert read_deck(empty("wheedle"), write_deck(deck)) == deck


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("587,Gold", "0 to 586"),
        ("-1,Gold", "0 to 586"),
        ("1.5,Gold", "0 to 586"),
        ("3,Gold", "already on Fish"),
    ],
)
def test_a_bad_marker_is_refused_at_its_line(row, message):
    with pytest.raises(Refusal, match=message) as raised:
        read_deck(empty("wheedle"), f"marker,card\n3,Fish\n{row}\n")
    assert raised.value.line == 3


def test_a_deck_files_colours_are_remembered_under_the_name_that_was_released(tmp_path):
    (file := tmp_path / "deck.csv").write_text("uid,card,colour\n04000001,Fin L2,green\n")
    play_headless("whale-tale", ["Ana", "Ben"], "pair: Gray, Seal", flags=["--deck", file])
    assert [stored.name for stored in answer("deck", "list")] == ["file-3508fb27"]
