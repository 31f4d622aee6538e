"""Files that swell as they are read. Each is refused, or read, within 1 GB and 10 s of CPU."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from tests.support import in_process
from tests.support.process import companion
from tests.support.sheets import ods

resource = pytest.importorskip("resource")


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    return companion(*arguments, preexec_fn=cap)


def with_member(data, name, megabytes):
    """It takes the place of any member of that name."""
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, True, 1) as new,
    ):
        for other in set(old.namelist()) - {name}:
            new.writestr(other, old.read(other))
        with new.open(name, "w") as member:
            for _ in range(megabytes):
                member.write(bytes(10**6))
    return output.getvalue()


def far_cell(place):
    book, output = Workbook(), io.BytesIO()
    book.active["A1"], book.active[place] = "date", "far"
    book.save(output)
    return output.getvalue()


def repeated(rows, columns):
    value = 'office:value-type="float" office:value="1"'
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}/>'
    return ods(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')


WIDE = "date,game," + ",".join(f"P{number}x" for number in range(20_000))
CROWD = "".join(f'<player name="P{number}"/>' for number in range(200))
SWELLING = {
    "columns": (lambda: f"{WIDE}\n2026-01-01,Go{',1' * 20_000}\n", "1,000 columns"),
    "cells": (lambda: "date,game" + ",a" * 900 + "\n" + "2026-01-01,Go\n" * 200_000, "4,000,000 cells"),
    "rows": (lambda: "date,game\n" + "2026-01-01,Go\n" * 1_900_000, "1,000,000 rows"),
    "plays": (lambda: "date,game\n" + "2026-01-01,Go\n" * 500_001, "500,000 plays"),
    "a crowd in columns": (
        lambda: f"date,game{',Ana' * 998}\n" + f"2026-01-01,Go{',17' * 998}\n" * 300,
        "--players",
    ),
    "one endless row": (lambda: "date,game\n" + "ab," * 16_000_000, "4,000,000 cells"),
    "empty lines": (lambda: "date,game\n" + "\n" * 40_000_000, "4,000,000 cells"),
    "a long cell": (lambda: f"date,game,notes\n2026-01-01,Go,{'a' * 140_000}\n", "100,000 characters"),
    "quantities": (
        lambda: "date,game,notes,quantity\n" + f"2026-01-01,Go,{'a' * 9_000},1000\n" * 400,
        "quantities",
    ),
    "seats": (
        lambda: "<plays>" + f'<play quantity="999"><players>{CROWD}</players></play>' * 9 + "</plays>",
        "quantities",
    ),
    "tags": (lambda: "<plays>" + "<a/>" * 10_000_000 + "</plays>", "1,000,000 tags"),
    "nested tags": (lambda: "<plays>" + "<a>" * 100_000 + "</a>" * 100_000 + "</plays>", "nested 20 deep"),
    "objects": (lambda: '{"plays": [' + "{}," * 15_000_000 + "{}]}", "1,000,000 lists and objects"),
    "the last cell": (lambda: far_cell("XFD1048576"), "4,000,000 cells"),
    "a far cell": (lambda: far_cell("Z1000000"), "4,000,000 cells"),
    "repeated cells": (lambda: repeated(1_000_000, 1_000), "too large"),
    "a packed workbook": (lambda: with_member(far_cell("B2"), "xl/sharedStrings.xml", 201), "unpacked"),
}


@pytest.mark.parametrize(("content", "cause"), SWELLING.values(), ids=SWELLING)
def test_a_file_of_plays_past_a_limit_is_refused_with_its_cause(home, tmp_path, content, cause):
    data = content()
    (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
    run = capped("import", tmp_path / "file")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1), run.stderr[-500:]
    assert cause in run.stderr
    assert not home.data.exists()


@pytest.mark.parametrize(
    ("member", "megabytes", "said"),
    [
        ("unused.bin", 700, "Done: 0 added"),
        (
            "games/big.toml",
            3,
            "Its games/big.toml is passed by: such a file can have 2,000,000 bytes at most",
        ),
        ("decks/wheedle/wheedle.faces", 61, "such a file can have 60,000,000 bytes at most"),
        ("history.sqlite", 100, "cut short or damaged"),
    ],
)
def test_only_what_is_used_of_a_backup_is_unpacked(tmp_path, member, megabytes, said):
    in_process.companion("backup", file := tmp_path / "all.zip")
    file.write_bytes(with_member(file.read_bytes(), member, megabytes))
    run = capped("import", file)
    assert said in run.stdout + run.stderr


@pytest.mark.parametrize(
    "key", ["a." * 20_000 + "a = 1", '",".' * 10_000 + "a = 1", f"[{'a.' * 20_000}a]"], ids=len
)
def test_a_game_file_with_an_endless_key_is_refused(tmp_path, key):
    (tmp_path / "dots.toml").write_text(f'title = "1.2.3{".4" * 20}"\n{key}\n')
    assert capped("rules", tmp_path / "dots.toml").stderr.endswith(
        ":2: a name can have 20 parts at most, between its dots\n"
    )


def test_a_deck_of_endless_values_is_passed_by(home):
    (home.decks / "wheedle").mkdir(parents=True)
    (home.decks / "wheedle/big.json").write_text('{"game": "wheedle", "cards": [' + "{}," * 600_000 + "{}]}")
    assert "60,000 values at most" in capped("deck", "list").stderr


def test_a_deck_files_long_cell_is_called_one(tmp_path):
    (tmp_path / "deck.csv").write_text('uid,card\n04A10BC3,"' + "Gold\n" * 30_000 + '"\n')
    assert (
        "a cell can have 100,000 characters"
        in capped("deck", "import", "wheedle", tmp_path / "deck.csv").stderr
    )
