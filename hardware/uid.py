"""A tag's UID, in the one spelling that every reader and deck shares: upper-case hex."""

import re

_LENGTHS = (4, 7, 10)
_CASCADE_TAG, _RANDOM_TAG = "88", "08"


class BadUid(ValueError):
    pass


def parse_uid(text: str) -> str:
    if re.fullmatch(r"\d+([.,]\d+)?E\+\d+|\d+[.,]\d+E\d+", text.strip(), re.IGNORECASE):
        raise BadUid("a spreadsheet has rounded it to a number; format the column as text and enter it again")
    groups = [group.removeprefix("0X") for group in re.split(r"[\s:-]+", text.upper()) if group]
    if not groups or not all(re.fullmatch(r"[0-9A-F]+", group) for group in groups):
        raise BadUid("it is not hex")
    if len(groups) > 1:
        groups = [group.zfill(2) for group in groups]
    uid = "".join(groups)
    if any(len(group) % 2 for group in groups) or len(uid) // 2 not in _LENGTHS:
        cause = (
            "; a spreadsheet may have dropped a leading zero" if uid.isdigit() and len(groups) == 1 else ""
        )
        raise BadUid(f"it has {len(uid)} hex digits, not 8, 14 or 20{cause}")
    return uid


def why_unusable(uid: str) -> str | None:
    """Why a UID that a reader reports cannot stand for a card."""
    if len(uid) == 8 and uid.startswith(_CASCADE_TAG):
        return f"{uid} is a seven-byte UID cut short: the reader's sketch must print all of it"
    if len(uid) == 8 and uid.startswith(_RANDOM_TAG):
        return f"{uid} is a random UID, as phones and bank cards show: it cannot stand for a card"
    return None
