"""What a line from a reader's sketch means.

The forms are those of the examples of the MFRC522, MFRC522v2, Adafruit and Seeed PN532 libraries for Arduino,
of the PN532 and MFRC522 libraries for CircuitPython and MicroPython, and of ESPHome's log.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import xor

from hardware.reader import Sighting
from hardware.uid import UID_BYTES, BadUid, parse_reported_uid, reversed_uid, uid_of_number


@dataclass(frozen=True)
class Misprint:
    """A card was read, and the line does not say which."""

    cure: str
    number: int | None = None


@dataclass(frozen=True)
class Unknown:
    """Nothing that we know, and no sign of a card."""


Meaning = Sighting | Misprint | Unknown | None  # None is a sketch's usual talk, a memory dump or a key

PAD_BYTES = "make the sketch print each byte as two hex digits, or with spaces between the bytes"
WHOLE_UID = "make the sketch print one whole UID a line: 4, 7 or 10 bytes in hex"
OTHER_SKETCH = "this sketch turns NTAG stickers away; use the library's example DumpInfo"
EVERY_TAP = "this sketch hides a card that is tapped twice; use the library's example DumpInfo"
OTHER_SPEED = "that is no text; give the speed of the sketch's Serial.begin, as in lines:PORT@9600"
CHECK_WIRES = "the board cannot find its reader; check the wires between them"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_COLOURS = _pattern(r"\x1b\[[0-9;]*[a-z]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x02\x03]")
# The dots of a waiting loop, a time of day, and the heads of ESPHome's and ESP-IDF's logs.
_PREAMBLE = _pattern(
    r"^\.*(?:(?:\d{4}-\d\d-\d\d[ T])?\[?\d\d:\d\d:\d\d(?:\.\d+)?\]?(?![:0-9a-f])(?: ->)?)?"
    r"(?P<log>\[(?P<level>[a-z]{1,2})\]\[[^\]]*\](?:\[[^\]]*\])?:|[dviwe] \(\d+\) [\w-]+:)?"
)
# "Reader 1:", and not the first byte of a UID that follows the word.
_READER = _pattern(
    r"\b(?:reader|antenna|rfid)[ _#=]*(?!(?:\w\w:){3}\w\w\b)(\d{1,2})\b"
    r"(?=\s*[:,;>)\]]| -|\s+[a-z]{3}|\s+\w{8}|\t)|^r(\d):"
)
_READER_AND_BYTES = _pattern(r"\breader[ #]*(\d)(?=(?: [0-9a-f]{2}){4})")
_READER_LAST = _pattern(r"\breader[ _#=:]*(\d{1,2})$")

# What stands just before a UID; and a label with whatever follows it.
_LABEL = _pattern(r"(?:uid|\bin hex)(?:[ _]?(?:value|tag|is|hex|dec|\(\w+\)))*[\s\"':=#\[]*$")
_PROMISE = _pattern(r"(?:uid(?: value)?|\bin hex|\btag|\bcard id)[\s\"']*[:=][\s\"']*(\S+)")
_CARD_WORD = _pattern(r"uid|(?<![a-z])(?:id|tag|card|rfid|nfc|picc|hex|scan|serial|read|detected)")
_DECIMAL_WORD = _pattern(r"\bdec(?:imal)?\b|\bwith id\b")
_MEMORY = _pattern(
    r"\b(?:blocks?|pages?|sector|data|keys?|key[ _]?[ab]|auth\w*|password|pwd|pack|ndef|dump)\b"
)
_MEMORY_HEADING = _pattern(r"\b(?:block|page|sector) \d+\W*$")
# A page's number and its four bytes; four bytes and the same as text; a row of a larger block.
_MEMORY_ROW = _pattern(
    r"^\s*\d{1,3}:?\s{2,}(?:[0-9a-f]{2}\s*){4}$|^(?:[0-9a-f]{2} ){4} .{4}$"
    r"|(?:\b(?:0x)?[0-9a-f]{2}\W+){11}|(?:[0-9a-f]{2} ){4} (?:[0-9a-f]{2} ){3}"
)
_NO_TAP = _pattern(r"\b(?:removed|lost|gone)\b|^\s*in dec\b|seems to be|\bfirmware\b|\bchip id\b|\bmac\b")
_USUAL_TALK = _pattern(
    r"\b(?:picc|sak|atqa|uid length|tag type|waiting|looking for|place|scan|hello|ready|irq"
    r"|found (?:an?|chip|pn532)|card detected|has been detected|nuid tag is|read successful)\b"
    r"|^pcd_authenticate\(\) failed"
    r"|^(?:ets |rst:|boot:|configsip:|clk_drv:|mode:|load[: ]|entry |ho \d)|^\W*$"
)
_COMPLAINTS = (
    (
        _pattern(r"not of type mifare classic|only works with mifare classic|be a mifare classic card!"),
        OTHER_SKETCH,
    ),
    (_pattern(r"card read previously"), EVERY_TAP),
    (_pattern(r"didn't find pn53|communication failure"), CHECK_WIRES),
)

# A value is Python's b'…', a list of bytes with one kind of gap, or one word.
_BYTE = r"(?:(?:0x)?[0-9a-f]{1,2}|[12][0-9]{2})"
_VALUE = _pattern(
    r"(?P<literal>\bb(?:'(?:\\.|[^'\\])+'|\"(?:\\.|[^\"\\])+\"))"
    rf"|(?<!\w)(?P<bytes>{_BYTE}(?P<gap>'?, ?'?|[:-]| ){_BYTE}(?:(?P=gap){_BYTE}){{2,}})(?!\w)"
    r"|(?<![\w.])(?P<word>(?:0x)?[0-9a-f]{5,20})(?!\w|\.\d)"
)


def read_line(line: str, previous: str = "") -> Meaning:
    """`previous` is the line before, which may announce a page of memory."""
    line = _COLOURS.sub("", line)
    preamble = _PREAMBLE.match(line)
    assert preamble is not None
    text, number = _without_reader(line[preamble.end() :])
    if preamble["level"] == "C" or _NO_TAP.search(text):  # C is ESPHome's list of its settings
        return None
    for complaint, cure in _COMPLAINTS:
        if complaint.search(text):
            return Misprint(cure, number)
    spaced = re.sub(" +", " ", text.strip())
    values = list(_VALUE.finditer(spaced))
    labelled = [value for value in values if _LABEL.search(spaced[: value.start()])]
    if not labelled and _is_memory(text, previous, values):
        return None
    found = [_uid_of(value, number is not None) for value in labelled or values]
    if uids := [uid for uid in found if uid]:
        is_one_card = set(uids) <= {uids[0], reversed_uid(uids[0])}
        return Sighting(uids[0], number) if is_one_card else Misprint(WHOLE_UID, number)
    if is_noise(text):
        return Misprint(OTHER_SPEED)
    if printed := _misprinted_uid(spaced, labelled or list(filter(_is_whole_line, values))):
        has_lost_zeros = re.fullmatch(r"(?i)(?:0x)?(?:[0-9a-f]{4,7}|[0-9a-f]{9,13})", printed)
        return Misprint(PAD_BYTES if has_lost_zeros else WHOLE_UID, number)
    return None if preamble["log"] or _USUAL_TALK.search(spaced) else Unknown()


def is_noise(text: str) -> bool:
    """As a port gives at the wrong speed. U+FFFD stands for a byte that is no UTF-8."""
    odd = sum(letter == "\ufffd" or (letter < " " and letter not in "\t\r\n") for letter in text)
    return odd > 0 and odd >= len(text) / 3


def _without_reader(text: str) -> tuple[str, int | None]:
    found = _READER.search(text) or _READER_AND_BYTES.search(text) or _READER_LAST.search(text)
    if found is None:
        return text, None
    return text[: found.start()] + text[found.end() :], int(found[found.lastindex or 1])


def _is_memory(text: str, previous: str, values: list[re.Match[str]]) -> bool:
    is_bare = len(values) == 1 and _is_whole_line(values[0])
    is_key = is_bare and len(re.findall(r"\w+", text)) == 6
    is_announced = is_bare and _MEMORY_HEADING.search(previous) is not None
    return is_key or is_announced or bool(_MEMORY.search(text) or _MEMORY_ROW.search(text))


def _is_whole_line(value: re.Match[str]) -> bool:
    return not re.search(r"\w", value.string[: value.start()] + value.string[value.end() :])


def _uid_of(value: re.Match[str], is_from_reader: bool) -> str | None:
    before = value.string[: value.start()]
    with suppress(ValueError):
        if value["literal"]:
            return _uid_of_bytes(value["literal"][2:-1].encode().decode("unicode_escape").encode("latin-1"))
        if value["bytes"]:
            return _uid_of_bytes(_listed_bytes(value["bytes"], before))
        word = value["word"]
        if word.isdigit() and _DECIMAL_WORD.search(before[-16:]) and len(word) <= 10:
            return uid_of_number(int(word), 4)
        # Amid other words, a plain number is likelier a time, and one with 0x an address.
        could_be_other = word.isdigit() or word.isalpha() or word[:2].lower() == "0x"
        if not could_be_other or is_from_reader or _is_whole_line(value) or _CARD_WORD.search(before):
            return parse_reported_uid(word)
    return None


def _listed_bytes(listed: str, before: str) -> bytes:
    groups = re.findall(r"\w+", listed)
    is_python_list = before.endswith("[")
    is_decimal = all(map(str.isdigit, groups)) and (
        is_python_list or _DECIMAL_WORD.search(before[-16:]) or any(len(group) == 3 for group in groups)
    )
    return bytes(int(group, 10 if is_decimal else 16) for group in groups)


def _uid_of_bytes(data: bytes) -> str:
    if len(data) == 5 and reduce(xor, data) == 0:  # Python's MFRC522 libraries leave the check byte on
        data = data[:4]
    if len(data) not in UID_BYTES:
        raise BadUid(f"it has {len(data)} bytes")
    return data.hex().upper()


def _misprinted_uid(text: str, values: list[re.Match[str]]) -> str | None:
    """What stands where a UID should."""
    if values:
        return values[0][0]
    promise = _PROMISE.search(text)
    return promise[1] if promise and re.search(r"\d|^[a-fA-F]+$", promise[1]) else None
