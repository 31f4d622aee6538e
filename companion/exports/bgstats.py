"""A link that logs the match in the BG Stats app, and the link as a QR code."""

import json
from datetime import UTC
from typing import TYPE_CHECKING
from urllib.parse import quote

from companion.store.stored_match import StoredMatch
from scoring.refusal import Refusal
from scoring.words import fold

if TYPE_CHECKING:
    import segno

_IMPORT_URL = "https://app.bgstatsapp.com/createPlay.html?data="


def bgstats_link(stored: StoredMatch) -> str:
    game, pad = stored.match.game, stored.pad()
    sign = 1 if game.highest_wins else -1
    standings = [(seat in pad.winning_seats, sign * total) for seat, total in enumerate(pad.totals)]
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": stored.id,
        "playDate": f"{stored.started.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": round(((stored.ended or stored.started) - stored.started).total_seconds() / 60),
        "game": {
            "name": game.title,
            "sourceGameId": game.name,
            "highestWins": game.highest_wins,
            "noPoints": False,
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": fold(player.name),
                "score": player.total,
                "rank": 1 + sum(other > standings[seat] for other in standings),
                "winner": seat in pad.winning_seats,
                "startPlayer": seat == 0,
            }
            for seat, player in enumerate(pad.players)
        ],
    }
    return _IMPORT_URL + quote(json.dumps(play, separators=(",", ":"), ensure_ascii=False), safe=":,")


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
