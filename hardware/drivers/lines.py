"""A microcontroller that prints UIDs, as the common example sketches do, and what its lines mean.

The forms are those of the examples of the MFRC522, MFRC522v2, Adafruit and Seeed PN532 libraries for Arduino,
of the PN532 and MFRC522 libraries for CircuitPython and MicroPython, of SimpleMFRC522, and of
ESPHome's log.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import reduce
from operator import xor
from time import perf_counter

from firmware_bridge.ports import opened_port
from hardware.device import Device, Remarked, Sink, TagUnusable
from hardware.reader import LearningPresence, Poll, Presence, Reader, Sighting
from hardware.uid import UID_BYTES, BadUid, parse_reported_uid, reversed_uid, uid_of_number

_LONGEST_LINE = 400


@dataclass(frozen=True)
class Line:
    text: str
    began: float  # when its first byte came


class TextLines:
    """A line ends with CR, LF or both, or when nothing has come for `pause` seconds."""

    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._rest = b""
        self._began = self._heard_at = float("-inf")
        self._after_cr = self._after_pause = False

    def feed(self, data: bytes, now: float) -> list[Line]:
        """Feed it empty reads too. Only they can end a line, so a stalled host cuts none in two."""
        if not data:
            is_over = self._rest and now - self._heard_at >= self._pause
            self._after_pause = self._after_pause or bool(is_over)
            return [self._end_line()] if is_over else []
        lines = []
        for piece in re.findall(rb"[\r\n]|[^\r\n]+", data):
            if not self._rest:
                self._began = now
            if piece not in b"\r\n":
                self._rest = (self._rest + piece)[-_LONGEST_LINE:]  # the UID follows a waiting loop's dots
            elif not (self._after_cr and piece == b"\n") and not self._is_late_ending(now):
                lines.append(self._end_line())
            self._after_cr, self._after_pause = piece == b"\r", False
        self._heard_at = now
        return lines

    def _is_late_ending(self, now: float) -> bool:
        return self._after_pause and now - self._heard_at < 1

    def _end_line(self) -> Line:
        line, self._rest = Line(self._rest.decode("utf-8", "replace"), self._began), b""
        return line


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
    r"|^pcd_authenticate\(\) failed|^text:|^auth error|^hold a tag"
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


UNENDED_LINE_SECONDS = 0.6
_MOST_REMARKS = 12
_MOST_REMEMBERED = 500
_QUOTED_LETTERS = 60


class LineReader(Reader):
    usage = "lines:PORT[@BAUD][#N]"
    takes_baud = numbers_readers = True
    guess = "A sketch that prints UIDs"
    settle_seconds = 2.0  # opening the port restarts the sketch

    def __init__(self, device: Device, sink: Sink) -> None:
        super().__init__(device, sink)
        self._previous = ""
        self._misprints: dict[str, str] = {}  # what was said about each
        self._unknown: dict[str, str] = {}  # the first line of each shape
        self._has_read = self._has_doubted = False

    def new_field(self) -> Presence:
        return Presence(self.device.lift_seconds) if self.device.lift_seconds else LearningPresence()

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        def poll() -> list[Sighting]:
            self._explain_doubt()
            ended = lines.feed(self.overhear(port.read(4096)), perf_counter())
            return [seen for line in ended if (seen := self._read(line.text))]

        lines = TextLines(UNENDED_LINE_SECONDS)
        with opened_port(self.device.address, self.device.baud, 0) as port:
            yield poll

    def condition(self) -> str:
        faults = [said for key, said in self._misprints.items() if key != OTHER_SPEED or not self._has_read]
        if faults:
            return f"{'MISSES CARDS' if self._has_read else 'READS NO CARD'}: {faults[-1]}"
        if self._has_read:
            return "works"
        latest = f"; it printed {_quoted([*self._unknown.values()][-1])}" if self._unknown else ""
        return f"open, and has printed no UID{latest}. Tap a card while the doctor listens"

    def _read(self, line: str) -> Sighting | None:
        meaning = read_line(line, self._previous)
        self._previous = line
        if isinstance(meaning, Sighting):
            self._has_read = True
            return meaning
        if isinstance(meaning, Misprint):
            self._show_misprint(line, meaning)
        elif isinstance(meaning, Unknown):
            self._show_unknown(line)
        return None

    def _show_misprint(self, line: str, misprint: Misprint) -> None:
        key = OTHER_SPEED if misprint.cure == OTHER_SPEED else line  # noise is never the same twice
        if key not in self._misprints:
            if len(self._misprints) == _MOST_REMEMBERED:
                del self._misprints[next(iter(self._misprints))]
            self._misprints[key] = f"{self.device.address} printed {_quoted(line)}: {misprint.cure}"
            self.emit(TagUnusable(self._misprints[key], misprint.number))

    def _show_unknown(self, line: str) -> None:
        shape = re.sub(r"\d+", "0", line)  # a counter does not make a line new
        if shape not in self._unknown and len(self._unknown) < _MOST_REMARKS:
            self._unknown[shape] = line
            said = f"{self.device.address} printed {_quoted(line)}, which holds no UID"
            if len(self._unknown) == _MOST_REMARKS:
                said += "; 'companion doctor --report' shows any more"
            self.emit(Remarked(said))

    def _explain_doubt(self) -> None:
        fields = self.fields.values()
        if not self._has_doubted and any(isinstance(f, LearningPresence) and f.doubted for f in fields):
            self._has_doubted = True
            self.emit(
                Remarked(
                    "The same card again is taken to be resting. "
                    "If the sketch prints only once a tap, end the reader's spec with ,lift=1"
                )
            )


def _quoted(line: str) -> str:
    line = line.strip()
    return repr(line if len(line) <= _QUOTED_LETTERS else line[:_QUOTED_LETTERS] + "…")
