"""The path of docs/building.md on the emulated kit, and the doctor at a table that is set up."""

import json

from serial.tools.list_ports_common import ListPortInfo

from hardware.virtual.board import VirtualBoard
from tests.support.dashboard import piloted
from tests.support.in_process import companion
from tests.support.ports import RawPort
from tests.support.rehearsal import setting_up
from tests.support.saved import read_json, save_table, write_json
from tests.support.tables import open_match


@piloted
async def test_from_set_up_through_enrolment_to_a_breach_and_nothing_real_is_touched(
    home, tmp_path, monkeypatch
):
    attached = []
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(map(ListPortInfo, attached)))
    with RawPort(tmp_path / "real") as real:
        async with setting_up((160, 40)) as (kit, screen):
            attached.append(real.port)
            await screen.click("Plug in the kit")
            await screen.see("shared")
            for seat in range(1, 5):
                await screen.see(f"Seat {seat}, press your button")
                await screen.press(f"f{4 + seat}")
            await screen.see("Or press Enter, if that was everyone")
            await screen.press("enter")
            assert read_json(kit.home.saved_table) == json.loads(kit.table().to_json())

            await screen.click("Enrol a deck")
            await screen.click("Wheedle")
            await screen.see("The reader is ready")
            await screen.press("f9", "f9")
            await screen.see("Bricks, 3 of 5")
            await screen.press("f12", "enter")
            await screen.see("enrolled already, as Bricks")
            await screen.press("f12")
            await screen.see("Bricks, copy 1, tapped 1 time")
            await screen.press("escape")
            await screen.press("enter")

            screen.app.show_table(
                open_match(screen.app.application, "whale-tale", ("Ana", "Ben", "Cy", "Di"))
            )
            await screen.until(lambda: screen.text.count("button ✓") == 4)
            await screen.press("enter")
            await screen.see("BUZZER LIVE")
            await screen.press("f7")
            await screen.see("F7 ●")
    assert (real.received, home.data.exists(), kit.home.data.exists()) == (b"", False, False)


def test_the_doctor_is_rehearsed_with_a_loose_wire(home):
    said = companion("doctor", "--rehearse").stdout
    for words in ("seat 3's button pressed", "the shared reader: tag", "Nothing came from seat 4's button"):
        assert words in said
    assert not home.data.exists()


def test_a_rehearsal_takes_no_real_device():
    assert "takes no port or device" in companion("doctor", "--rehearse", "--button=COM3").stderr


def test_the_doctor_speaks_only_of_what_the_table_uses(home, tmp_path, monkeypatch):
    other = ListPortInfo(str(tmp_path / "printer"))
    other.vid, other.pid = 0x1A86, 0x7523
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [other])
    with VirtualBoard(tmp_path / "a", "a", 2) as board:
        board.logic.held = 0b10
        save_table(home, {"button": f"{board.port}#1", "board_id": "a"})
        said = companion("doctor", "--seconds=60").stdout  # it ends once it has heard everything
    assert "seat 1's button is stuck down" in said
    assert [word for word in ("printer", "Phones", "PC/SC", "pcsc", "libusb") if word in said] == []

    write_json(home.config / "phones.json", port=7427)
    said = companion("doctor", "--seconds=60").stdout
    assert [word in said for word in ("Phones", "printer", "yours in another socket")] == [True] * 3
