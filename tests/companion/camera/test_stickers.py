"""Printing a deck's stickers, and what the deck then knows."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from companion.camera.labels import PAPERS, spots, stickers_pdf
from companion.decks.stickers import Label
from companion.table.requests import NameSticker
from scoring.cards import Card
from scoring.games import GAMES
from tests.support.commands import (
    answer,
    printed,
)
from tests.support.in_process import companion
from tests.support.needs import need
from tests.support.photos import photo_of, printed_deck, sightings_in
from tests.support.process import ROOT
from tests.support.saved import read_json, saved_deck
from tests.support.scenes import pages
from tests.support.virtual_time import TimedTable

FIXTURES = ROOT / "tests/fixtures"


def sightings(pdf):
    return [
        found for page in pages(pdf, 6) for found in sightings_in(cv2.imencode(".png", page)[1].tobytes())
    ]


def words(pdf):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


@pytest.mark.parametrize("paper", PAPERS)
def test_a_sheet_has_every_card_at_true_size(home, tmp_path, paper):
    assert companion("deck", "labels", "wheedle", tmp_path / "s.pdf", "--paper", paper).returncode == 0
    pdf, deck = (tmp_path / "s.pdf").read_bytes(), saved_deck(home, "wheedle")
    assert np.allclose(
        np.array(pypdfium2.PdfDocument(pdf)[0].get_size()) * 25.4 / 72, PAPERS[paper], atol=0.1
    )
    found = sightings(pdf)
    assert Counter(deck.faces[sighting.marker] for sighting in found) == GAMES["wheedle"].box.census
    corners = np.array([sighting.corners for sighting in found]) * PAPERS[paper]
    assert np.allclose(np.abs(corners[:, 2] - corners[:, 0]), 14, atol=0.4)
    text = words(pdf)
    assert all(f"{card.marker} {card.face}" in text for card in deck.cards)
    assert "must be 10 cm long" in text


def test_a_lost_sticker_is_printed_again_with_its_own_marker(home, tmp_path):
    sheet = tmp_path / "s.pdf"
    companion("deck", "labels", "wheedle", sheet)
    first = saved_deck(home, "wheedle")
    assert companion("deck", "labels", "wheedle", sheet, "--only=60", "--only=bricks").returncode == 0
    assert [found.marker for found in sightings(sheet.read_bytes())] == [0, 1, 2, 3, 4, 60]
    assert saved_deck(home, "wheedle") == first


def test_slips_are_refused_and_store_nothing(tmp_path):
    (tmp_path / "tax.pdf").write_text("mine")
    for arguments, message in (
        (["wheedle", tmp_path / "tax.pdf"], "no sheet of stickers"),
        (["wheedle", tmp_path / "no/s.pdf"], "No such file"),
        (["wheedle", tmp_path / "s.pdf", "--paper=a5"], "unknown paper"),
        (["wheedle", tmp_path / "s.pdf", "--only=Goat"], "no sticker with the number or face 'Goat'"),
        (["any-game", tmp_path / "s.pdf"], "has no cards"),
    ):
        run = companion("deck", "labels", *arguments)
        assert (run.returncode, message in run.stderr) == (1, True), run.stderr
    assert ((tmp_path / "tax.pdf").read_text(), answer("deck", "list")) == ("mine", [])


@pytest.mark.parametrize("has_fonts", [True, False])
def test_any_name_can_be_printed(has_fonts, monkeypatch):
    if not has_fonts:
        monkeypatch.setattr("companion.camera.lettering.FONTS", ())
    faces = ["Côte d’Ivoire", "Łódź (x)\\", "日本", "W" * 60]
    pdf = stickers_pdf("Zoë’s", [Label(marker, face) for marker, face in enumerate(faces)], "a4")
    assert [found.marker for found in sightings(pdf)] == [0, 1, 2, 3]
    assert "Côte" in words(pdf)


def pets(home):
    home.games.mkdir(parents=True)
    cards = '"猫" = { copies = 2 }\n"Zoë 🦕" = { copies = 1 }'
    text = f'format = 2\ntitle = "Pets"\n[cards]\n{cards}\n[points]\nhand = "hand"\n'
    (home.games / "pets.toml").write_text(text, encoding="utf-8")


def ink_beside_first_sticker(pdf):
    spot = next(spots("a4"))
    page = pages(pdf, 6)[0]
    return (
        page[int(6 * spot.y) : int(6 * (spot.y + 12)), int(6 * (spot.x + 20)) : int(6 * (spot.x + 34))] < 99
    ).sum()


def test_a_name_in_chinese_is_printed_in_a_font_that_has_it(home, tmp_path):
    need(Path("/usr/share/fonts/truetype/droid").is_dir(), "fonts-droid-fallback")
    pets(home)
    run = companion("deck", "labels", "pets", tmp_path / "s.pdf")
    pdf = (tmp_path / "s.pdf").read_bytes()
    assert (words(pdf).count("猫"), "sauropod" in words(pdf), "猫" in run.stderr) == (4, True, False)
    assert ink_beside_first_sticker(pdf) > 50


def test_with_no_font_for_a_name_the_sticker_is_not_blank_and_its_numbers_are_told(
    home, tmp_path, monkeypatch
):
    monkeypatch.setattr("companion.camera.lettering.FONTS", ("DejaVuSans.ttf",))
    pets(home)
    run = companion("deck", "labels", "pets", tmp_path / "s.pdf")
    assert ("U+732B" in words((tmp_path / "s.pdf").read_bytes()), "猫: 0 and 1" in run.stderr) == (True, True)


def test_read_names_cards_and_those_of_another_deck(tmp_path):
    companion("deck", "labels", "wheedle", tmp_path / "s.pdf")
    companion("deck", "labels", "wheedle", tmp_path / "s.pdf", "--name", "Gran's")
    (tmp_path / "hand.jpg").write_bytes(photo_of([15, 61, 500]))
    read = ("deck", "read", "wheedle", tmp_path / "hand.jpg")
    assert json.loads(companion(*read, "--json").stdout) == {
        "cards": [{"marker": 15, "card": "Sheep"}],
        "unknown": [61, 500],
        "foreign": [{"marker": 61, "deck": "Gran's"}],
    }
    assert companion(*read).stdout.splitlines() == [
        " 15  Sheep",
        " 61  Bricks from another deck, 'Gran's'",
        "500  in no deck",
        "1 card, and 2 other stickers",
    ]
    (tmp_path / "deck.csv").write_text("Card;Marker\nGold;500\n")
    assert json.loads(companion(*read, "--json", "--deck", tmp_path / "deck.csv").stdout)["cards"] == [
        {"marker": 500, "card": "Gold"}
    ]


@pytest.mark.parametrize("arguments", ["deck labels wheedle s.pdf", "deck read wheedle hand.jpg"])
def test_without_the_extra_a_command_says_how_to_install_it(arguments, tmp_path):
    program = "import sys; sys.modules.update(cv2=None, PIL=None); from companion.cli import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", program, *arguments.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert (run.returncode, "pip install '.[camera]'" in run.stderr) == (1, True)


def test_decks_share_no_marker_while_ids_last_and_then_those_of_another_game():
    decks = [printed_deck("whale-tale")]
    for _ in range(9):
        decks.append(printed_deck("wheedle", decks))
    assert len(set().union(*(deck.markers for deck in decks[:9]))) == 88 + 8 * 61
    assert decks[9].markers & decks[0].markers
    assert not any(decks[9].markers & deck.markers for deck in decks[1:9])


def test_a_sticker_asks_only_what_the_rulebook_leaves_open(home, tmp_path):
    assert "88 stickers" in printed("deck", "labels", "whale-tale", tmp_path / "s.pdf")
    deck = saved_deck(home, "whale-tale")
    birds = [marker for marker, kind in deck.blanks.items() if kind == "Bird"]
    assert (list(deck.faces.values()).count("Orca"), deck.blanks[0]) == (2, "Fin L")
    (tmp_path / "new.jpg").write_bytes(photo_of([0]))
    assert "  0  Fin L, not named yet" in printed("deck", "read", "whale-tale", tmp_path / "new.jpg")
    table = TimedTable(home, "whale-tale", None)
    for marker, answers in ((0, ("3", "blue")), (birds[0], ("blue",)), (87, ("Net",))):
        table.request(NameSticker(marker, answers))
    deck = saved_deck(home, "whale-tale")
    assert [deck.faces[marker] for marker in (0, *birds, 87)] == ["Fin L3", *["Bird"] * 4, "Net"]
    printed("deck", "labels", "whale-tale", tmp_path / "s.pdf")
    assert saved_deck(home, "whale-tale") == deck
    table.enter("sticker 0: Fin L4")
    assert Card("Fin L4", marker=0) in saved_deck(home, "whale-tale").cards


def test_a_box_of_unknown_size_gets_as_many_as_are_asked_for(home, tmp_path):
    def stickers(*flags):
        printed("deck", "labels", "heap-of-trouble", tmp_path / "s.pdf", *flags)
        return len(saved_deck(home, "heap-of-trouble").markers)

    assert [stickers("--cards=30"), stickers(), stickers("--cards=40")] == [30, 30, 40]


def test_a_released_deck_keeps_its_cards_when_it_is_saved_and_printed(home, tmp_path):
    shutil.copytree(FIXTURES / "format-1/home", home.data)
    released = read_json(path := home.decks / "whale-tale/whale-tale.json")
    printed("deck", "labels", "whale-tale", tmp_path / "s.pdf")
    saved = read_json(path)
    tagged = [card for card in saved["cards"] if card["uid"]]
    assert [{key: card[key] for key in released["cards"][0]} for card in tagged] == released["cards"]
    assert (saved["format"], saved["lasting"], tagged[0]["marker"]) == (2, released["lasting"], 0)
    (reopened,) = (
        card for card in answer("deck", "check", "whale-tale").cards if card.uid == tagged[0]["uid"]
    )
    assert (reopened.card, reopened.marker) == (released["cards"][0]["face"], 0)


def test_a_stored_deck_of_format_2_opens(home):
    shutil.copytree(FIXTURES / "deck-format-2", home.decks / "whale-tale")
    deck = TimedTable(home, "whale-tale", None).stored.deck
    assert [(card.face, card.uid, card.marker, card.tag) for card in deck.cards] == [
        ("Sei L3", "04A1B2C3", 0, "04A1B2C3"),
        ("Orca", "", 1, "A00000001"),
        ("Fluke", "04A1B2C4", 2, "A00000002"),
    ]
    assert [(blank.marker, blank.kind) for blank in deck.blanks] == [(3, "Fin L"), (4, "")]
