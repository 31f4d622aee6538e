"""What public sketches print, with invented UIDs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.drivers import lines as sketch_lines
from hardware.drivers.lines import Misprint, Sighting, TextLines, Unknown, read_line

FOUR, SEVEN = "04A10BC3", "04A10BC3D4E580"


@pytest.mark.parametrize(
    "line",
    [
        "Card UID: 04 A1 0B C3",
        "Card UID: 04 A1 0B C3 PICC type: MIFARE 1KB",
        "Interrupt. Card UID: 04 A1 0B C3",
        "In hex:  04 A1 0B C3",
        "USER ID tag : 04 A1 0B C3",
        "UID tag : 04 A1 0B C3",
        "UID::04:A1:0B:C3",
        "TAG:04A10BC3",
        "UID Value:  0x4 0xA1 0xB 0xC3",
        "  UID Value: 0x04 0xA1 0x0B 0xC3 ",
        "SCAN\tuid=04a10bc3",
        "04:a1:0b:c3",
        " 04 A1 0B C3",
        "4 A1 B C3",
        "04A10BC3",
        "Access granted to 04A10BC3!",
        "Key fob UID: 04 A1 0B C3",
        "12:34:56.789 -> 04 A1 0B C3",
        "12:34:56 04:A1:0B:C3",
        "12345678 ms, UID: 04A10BC3",
        '{"uid":"04A10BC3","millis":12345678}',
        "...Found card with UID: ['0x4', '0xa1', '0xb', '0xc3']",
        r"Found card with UID: bytearray(b'\x04\xa1\x0b\xc3')",
        "  - uid\t : 0x04a10bc3",
        "Card detected 0XC30BA104  uid=[0x04, 0xA1, 0x0B, 0xC3]",
        "UID: [4, 161, 11, 195, 109]",
        "Card read UID: 4,161,11,195",
        "UID (dec): 4 161 11 195",
        "Card ID: 3272319236",
        "3272319236",
        "\x1b[0;36m[D][pn532:162]: Found new tag '04-A1-0B-C3'\x1b[0m",
        "[19:30:01][D][rc522:263]: Found new tag '04-A1-0B-C3'",
        "I (5120) rc522: Card UID: 04 A1 0B C3",
    ],
)
def test_any_line_with_one_uid_is_a_sighting(line):
    assert read_line(line) == Sighting(FOUR)


@given(
    st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size)),
    st.sampled_from(
        ["Card UID: {}", "Card UID: {} PICC type: MIFARE 1KB", "TAG:{}", "Found new tag '{}'", "{}"]
    ),
    st.sampled_from([None, 0, 7]),
)
def test_every_uid_is_read_in_every_spelling(uid, form, number):
    spellings = [
        uid.hex(),
        uid.hex(" ").upper(),
        uid.hex("-"),
        uid.hex(":"),
        str([hex(byte) for byte in uid]),
    ]
    form = form if number is None else f"Reader {number}: {form}"
    assert {read_line(form.format(spelt)) for spelt in spellings} == {Sighting(uid.hex().upper(), number)}


@pytest.mark.parametrize(
    "line",
    [
        "Reader 1: Card UID: 04 A1 0B C3",
        "Reader1 : 04A10BC3",
        "Reader #1 UID: 04 A1 0B C3",
        "Reader 1 04 A1 0B C3",
        "reader=1 uid=04a10bc3",
        "R1: 04A10BC3",
        " RFID card: 04A10BC3  from  Reader1",
    ],
)
def test_a_line_may_number_its_reader(line):
    assert read_line(line) == Sighting(FOUR, 1)


@pytest.mark.parametrize(
    "line", ["RFID 04 A1 0B C3", "Reader: 04 A1 0B C3", "RFID 04:A1:0B:C3", "Reader 04-A1-0B-C3"]
)
def test_a_uids_first_byte_is_no_readers_number(line):
    assert read_line(line) == Sighting(FOUR)


SKETCHES = {
    "DumpInfo, a sticker": """Firmware Version: 0x92 = v2.0
Scan PICC to see UID, SAK, type, and data blocks...
Card UID: 04 A1 0B C3 D4 E5 80
Card SAK: 00
PICC type: MIFARE Ultralight or Ultralight C
Page  0  1  2  3
  0   04 A1 0B 26
  1   C3 D4 E5 80
 10   00 00 00 00""",
    "DumpInfo, a Classic card": """Card UID: 04 A1 0B C3
Sector Block   0  1  2  3   4  5  6  7   8  9 10 11  12 13 14 15  AccessBits
  15     63   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF  [ 0 0 1 ]
         62   12 34 56 78  00 00 00 00  00 00 00 00  00 00 00 00  [ 0 0 0 ]
   0      3   00 00 00 00  00 00 FF 07
PCD_Authenticate() failed: Timeout in communication.""",
    "ReadNUID": """This code scan the MIFARE Classsic NUID.
Using the following key: FF FF FF FF FF FF
PICC type: MIFARE 1KB
A new card has been detected.
The NUID tag is:
In hex:  04 A1 0B C3
In dec:  04 16 11 19""",
    "Adafruit": """Hello!
Found chip PN532
Firmware ver. 1.6
Waiting for an ISO14443A Card ...
Timed out waiting for a card
Found an ISO14443A card
  UID Length: 7 bytes
  UID Value: 0x04 0xA1 0x0B 0xC3 0xD4 0xE5 0x80

Seems to be a Mifare Classic card #77663171
Reading page 4
01 03 A0 0C
01 03 41 20  ..A\x20
PAGE 05: 34 03 00 FE  4...
Block 4  00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00  ................
00 11 22 33 44 55 66 77 88 99 AA BB CC DD EE FF
FF FF FF FF FF FF
Key A: A0A1A2A3
Password: 12 34 56 78""",
    "CircuitPython": """Found PN532 with firmware version: 1.6
Waiting for RFID/NFC card...
.....
Found card with UID: ['0x4', '0xa1', '0xb', '0xc3']
Wrote to block 6, now trying to read that data: ['0xfe', '0xed', '0xbe', '0xef']
  - tag type: 0x10
Address 8 data: [0, 1, 2, 3]""",
    "ESPHome": """ets Jul 29 2019 12:21:46
rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)
load:0x3fff0030,len:1184
entry 0x400805f0
[I][app:029]: Running through setup()...
[C][wifi:416]:   Local MAC: 24:0A:C4:12:34:56
[C][pn532:351]:   UID: 74-10-37-94
[D][sensor:094]: 'Uptime': Sending state 12345678.00000 s
[D][pn532:162]: Found new tag '04-A1-0B-C3'
[D][pn532:295]: Mifare ultralight
[D][main:012]: Tag removed: 04-A1-0B-C3""",
}


@pytest.mark.parametrize("sketch", SKETCHES)
def test_all_else_that_a_stock_sketch_prints_is_ignored(sketch):
    lines = SKETCHES[sketch].split("\n")
    meanings = {line: read_line(line, previous) for previous, line in zip(["", *lines], lines, strict=False)}
    assert [meaning for meaning in meanings.values() if meaning] in ([Sighting(FOUR)], [Sighting(SEVEN)])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("UID: 14a1bc3", sketch_lines.PAD_BYTES),
        ("4a1bc3d4e580", sketch_lines.PAD_BYTES),
        ("TAG:4ABC", sketch_lines.PAD_BYTES),
        ("Card UID: 04 A1 0B", sketch_lines.WHOLE_UID),
        ("Card UID: 04 A1 0B C3 D4", sketch_lines.WHOLE_UID),
        ("04 A1 0B C3 D4", sketch_lines.WHOLE_UID),
        ("UID: 04A10BC3 UID: 14A10BC3", sketch_lines.WHOLE_UID),
        ("Your tag is not of type MIFARE Classic.", sketch_lines.OTHER_SKETCH),
        ("Card read previously.", sketch_lines.EVERY_TAP),
        ("Didn't find PN53x board", sketch_lines.CHECK_WIRES),
        ("\x00\ufffd\x00\ufffdx\ufffd", sketch_lines.OTHER_SPEED),
    ],
)
def test_a_line_that_should_name_a_card_and_does_not_gets_its_cure(line, cure):
    assert read_line(line) == Misprint(cure)


@pytest.mark.parametrize("line", ["Access denied", "uptime 12345678", "PC: 0x400d1a2c", "UID: none"])
def test_any_other_line_is_unknown_and_no_tap(line):
    assert read_line(line) == Unknown()


@given(st.text(max_size=80) | st.text("0123456789abcxUID: ,'[]b\\-", max_size=60))
def test_any_line_gives_a_whole_uid_or_none(line):
    meaning = read_line(line)
    assert not isinstance(meaning, Sighting) or len(bytes.fromhex(meaning.uid)) in (4, 7, 10)


@pytest.mark.parametrize(
    ("reads", "lines"),
    [
        ([(0, b"a\r\nb\nc\rd\r"), (1, b"\n")], ["a", "b", "c", "d"]),
        ([(0, b"UID: 04"), (0.3, b""), (9, b"A1\n")], ["UID: 04A1"]),
        ([(0, b"no ending"), (0.7, b""), (0.8, b"\r\n")], ["no ending"]),
        ([(0, b"." * 5000), (0.5, b"UID\n")], ["." * 397 + "UID"]),
    ],
)
def test_lines_end_however_the_sketch_ends_them(reads, lines):
    cutter = TextLines(0.6)
    assert [line.text for now, data in reads for line in cutter.feed(data, now)] == lines


@given(st.binary(min_size=4, max_size=4).filter(lambda uid: uid[0] > 2))
def test_simple_mfrc522s_number_is_read_with_or_without_its_label(uid):
    number = int.from_bytes(uid + bytes([uid[0] ^ uid[1] ^ uid[2] ^ uid[3]]))
    assert read_line(str(number)) == read_line(f"ID: {number}") == Sighting(uid.hex().upper())
