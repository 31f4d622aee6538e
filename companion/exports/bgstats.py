"""A link that logs the match in the BG Stats app, and the link as a QR code."""

import json
from datetime import UTC
from typing import TYPE_CHECKING
from urllib.parse import quote

from companion.store.summary import GENERIC_GAME, GENERIC_TITLE, Summary
from scoring.refusal import Refusal
from scoring.words import fold

if TYPE_CHECKING:
    import segno

_IMPORT_URL = "https://app.bgstatsapp.com/createPlay.html?data="


def bgstats_link(play: Summary) -> str:
    sign = 1 if play.highest_wins else -1
    standings = [(seat.won, seat.total is not None, sign * (seat.total or 0)) for seat in play.seats]
    players = []
    for index, seat in enumerate(play.seats):
        player = {
            "name": seat.name,
            "sourcePlayerId": fold(seat.name),
            "score": seat.total,
            "rank": 1 + sum(other > standings[index] for other in standings),
            "winner": seat.won,
            "startPlayer": index == 0,
            "team": seat.team or None,
        }
        players.append({key: value for key, value in player.items() if value is not None})
    data = {
        "sourceName": "Table Companion",
        "sourcePlayId": play.id,
        # The app takes this for the end, and works the start out from the duration.
        "playDate": f"{max(play.started, play.ended or play.started).astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": play.minutes or 0,
        "game": {
            "name": play.title,
            "sourceGameId": _game_id(play),
            "highestWins": play.highest_wins,
            "noPoints": all(total is None for total in play.totals),
        },
        "players": players,
    }
    if play.location:
        data["location"] = play.location
    return _IMPORT_URL + quote(json.dumps(data, separators=(",", ":"), ensure_ascii=False), safe=":,")


def _game_id(play: Summary) -> str:
    """The app remembers which of its games an id stood for, so each title needs its own."""
    if play.game == GENERIC_GAME and play.title != GENERIC_TITLE:
        return f"title:{fold(play.title)}"
    return play.game


def qr_code(link: str) -> "segno.QRCode":
    import segno

    try:
        return segno.make(link, error="l", boost_error=False)
    except segno.DataOverflowError:
        raise Refusal("limit", "This match's link is too long for a QR code") from None


def qr_rows(link: str) -> list[str]:
    """Two modules to a character, with ink for the dark ones: draw it black on white."""
    matrix = [list(row) for row in qr_code(link).matrix_iter(border=2)]
    pairs = zip(matrix[::2], [*matrix[1::2], [0] * len(matrix)], strict=False)
    return ["".join(" ▄▀█"[2 * bool(a) + bool(b)] for a, b in zip(*pair, strict=True)) for pair in pairs]
