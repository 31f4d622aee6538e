"""A tag's UID, in the one spelling that every reader and deck shares: upper-case hex."""

import re
from functools import reduce
from operator import xor

UID_BYTES = (4, 7, 10)
_CASCADE_TAG, _RANDOM_TAG = "88", "08"


class BadUid(ValueError):
    pass


def parse_uid(text: str) -> str:
    if re.fullmatch(r"\d+([.,]\d+)?E\+\d+|\d+[.,]\d+E\d+", text.strip(), re.IGNORECASE):
        raise BadUid("a spreadsheet has rounded it to a number; format the column as text and enter it again")
    if is_decimal_uid(text):
        return uid_of_number(int(text), 4)
    if re.fullmatch(r"[1-9][0-9]{10,12}", text.strip()) and int(text) < 1 << 40:
        return _uid_of_simple_mfrc522(int(text))
    groups = [group.removeprefix("0X") for group in re.split(r"[\s:-]+", text.upper()) if group]
    if not groups or not all(re.fullmatch(r"[0-9A-F]+", group) for group in groups):
        raise BadUid("it is not hex")
    if len(groups) > 1:
        groups = [group.zfill(2) for group in groups]
    uid = "".join(groups)
    if any(len(group) % 2 for group in groups) or len(uid) // 2 not in UID_BYTES:
        cause = "; a spreadsheet may have dropped a leading zero" if text.strip().isdigit() else ""
        raise BadUid(f"it has {len(uid)} hex digits, not 8, 14 or 20{cause}")
    return uid


def _uid_of_simple_mfrc522(number: int) -> str:
    """That library gives four bytes and their check byte as one number, the first byte highest."""
    data = number.to_bytes(5)
    if reduce(xor, data):
        raise BadUid("it looks like a number from SimpleMFRC522, but its check fails: is a digit wrong?")
    return data[:4].hex().upper()


def is_decimal_uid(text: str) -> bool:
    """Keyboard readers type ten digits. No hex UID has that many, nor the nine that a dropped zero leaves."""
    return re.fullmatch(r"[0-9]{9,10}", text.strip()) is not None


def uid_of_number(number: int, size: int) -> str:
    """The lowest byte is the first."""
    if number >> 8 * size:
        raise BadUid(f"as a decimal number it is too big for {size} bytes")
    return number.to_bytes(size, "little").hex().upper()


def parse_reported_uid(text: str) -> str:
    """From a reader, seven bytes in decimal are taken too. In a file, a spreadsheet may have rounded them."""
    return uid_of_number(int(text), 7) if re.fullmatch(r"[0-9]{16,17}", text) else parse_uid(text)


def reversed_uid(uid: str) -> str:
    """Readers disagree about which end of a UID comes first."""
    return "".join(reversed(re.findall("..", uid)))


def why_unusable(uid: str) -> str | None:
    """Why a UID that a reader reports cannot stand for a card."""
    if len(uid) == 8 and uid.startswith(_CASCADE_TAG):
        return (
            f"{uid} is a seven-byte UID cut short, as SimpleMFRC522 and some readers give it: "
            "the reader, or its sketch, must give all of it"
        )
    if len(uid) == 8 and uid.startswith(_RANDOM_TAG):
        return f"{uid} is a random UID, as phones and bank cards show: it cannot stand for a card"
    return None
