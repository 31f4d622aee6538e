from hardware.virtual.board import VirtualBoard
from hardware.virtual.pn532 import VirtualPn532
from tests.support.commands import printed
from tests.support.in_process import companion
from tests.support.needs import needs_ptys
from tests.support.ports import RawPort
from tests.support.saved import save_table


def test_with_no_device_it_still_has_the_system_versions_and_timing(home):
    run = companion("doctor", "--report", "--seconds=0")
    assert (run.returncode, run.stderr) == (0, "")
    for part in (
        "System",
        "CPython 3.",
        "table-companion",
        "pyserial 3.",
        "a sleep of 1 ms takes",
        "Attached",
    ):
        assert part in run.stdout
    assert not home.data.exists()


@needs_ptys
def test_it_has_each_devices_last_bytes_and_no_players_name(home, tmp_path):
    (tmp_path / "Grandma's.csv").write_text("uid,card\n04A10BC3,Gold\n")
    printed("deck", "import", "wheedle", tmp_path / "Grandma's.csv")
    with (
        VirtualBoard(tmp_path / "cu.MirasBoard", "c0ffee") as board,
        VirtualPn532(tmp_path / "reader") as reader,
        RawPort(tmp_path / "sketch", "Hallo ZOË!\r\nCard UID: 04 A1 0B C3\r\n".encode()) as sketch,
    ):
        seats = ({"button": board.port, "reader": reader.spec}, {"reader": f"lines:{sketch.port}"})
        save_table(home, *seats, last_players=("Mira", "Zoë Quist", "1"))
        report = companion("doctor", "--report", "--seconds=0.5").stdout
        flagged = companion("doctor", "--report", "--seconds=0", f"--button=Mira={board.port}").stdout
    assert "board c0ffee, round trip" in report
    last_bytes = report.partition("Last bytes")[2]
    for part in ("'T ", "d5 4b 00", r"'Hallo NAME!\r\n'", r"'Card UID: 04 A1 0B C3\r\n'"):
        assert part in last_bytes
    assert [name for name in ("mira", "zoë", "quist", "grandma") if name in (report + flagged).lower()] == []
