"""BG Stats: reading its export, and the link that logs a play in the app."""

import json
from collections import defaultdict
from datetime import UTC
from typing import Any, cast
from urllib.parse import quote

from companion.history.formats.arrivals import (
    Batch,
    Draft,
    Drafts,
    arrivals,
    check_count,
    clean_name,
    clean_title,
    numbered,
)
from companion.history.formats.cells import Order, orders_of, read_date, read_score
from companion.history.matches import Result
from companion.history.rows import RESULT
from companion.history.summary import GENERIC_GAME, GENERIC_TITLE, Summary, key_of, microseconds
from scoring import limits
from scoring.pad import Pad, PadLine, PlayerScore
from scoring.text import Refusal, fold, quoted, some_of

KIND = "BG Stats"
# A play's `scoringSetting`. Any other leaves it to the game.
_HIGHEST, _LOWEST, _NO_POINTS, _COOPERATIVE = 1, 2, 3, (4, 5, 6)
_Object = dict[str, Any]


def read_bgstats(text: str, order: Order | None = None) -> Batch:
    export = _parse(text)
    plays = export["plays"]
    check_count(len(plays))
    if stray := next((index for index, play in enumerate(plays, 1) if not isinstance(play, dict)), None):
        raise Refusal("malformed", f"item {stray} of 'plays' is not a play")
    batch = Batch(KIND)
    games, locations, players = (_by_id(export, key) for key in ("games", "locations", "players"))
    names = _distinct_names(players, plays, batch.notes)
    bots = {
        key
        for key, player in players.items()
        if _flag(player, "isNpc") or _flag(_inner(player, "metaData"), "isNpc")
    }
    if named := sorted(filter(None, (names[key] for key in bots))):
        batch.notes.append(f"Bots fill their seats, but have no statistics: {some_of(named)}.")
    drafts = Drafts()
    for play in plays:
        draft = _draft(play, games.get(_text(play, "gameRefId"), {}))
        draft.location = _text(locations.get(_text(play, "locationRefId"), {}), "name")
        for score in _objects(play, "playerScores"):
            reference = _text(score, "playerRefId")
            if reference not in players:
                draft.doubts.append("one of its players is not in the file's list, and is left anonymous")
            draft.seat(
                _text(score, "anonymousName") or names.get(reference, ""),
                written := _text(score, "score"),
                _flag(score, "winner"),
                "" if "," in written else ".",  # the app adds up 1.125 as a fraction
                team=_team(score) if _flag(play, "usesTeams") else "",
                anonymous=reference in bots or _flag(players.get(reference, {}), "isAnonymous"),
            )
        drafts.add(draft)
    if order is None:
        found = orders_of((1, draft.date) for draft in drafts.all)
        if found.problem:
            raise Refusal("ambiguous-date", f"{found.problem}: add --dates dmy or --dates mdy")
        order = found.fitting[0]
    for play, arrival in zip(plays, arrivals(drafts.all, KIND, order), strict=True):
        if play.get("scoresheet") and (pad := _score_sheet(play, arrival.packed.summary)):
            arrival.packed.parts[RESULT] = Result(pad, []).to_json()
        batch.arrivals.append(arrival)
    return batch


def _parse(text: str) -> _Object:
    if text.count("{") + text.count("[") > limits.CONTAINERS or text.count(",") > limits.ITEMS:
        most = f"{limits.CONTAINERS:,} lists and objects, and {limits.ITEMS:,} values"
        raise Refusal("limit", f"a JSON file can have {most}, at most")
    try:
        export = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal("malformed", f"this JSON is cut short or broken: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise Refusal("malformed", "this JSON is nested too deeply, or has too long a number") from None
    if not isinstance(export, dict) or not isinstance(export.get("plays"), list):
        raise Refusal("unknown-file", "this JSON has no list of 'plays', so it is no BG Stats export")
    return export


def _draft(play: _Object, game: _Object) -> Draft:
    setting, on_bgg = _number(play, "scoringSetting"), _number(play, "bggId")
    lowest_wins = setting == _LOWEST or (setting != _HIGHEST and not _flag(game, "highestWins", True))
    if setting == _NO_POINTS or (setting != _LOWEST and _flag(game, "noPoints")):
        lowest_wins = False
    competitive = setting in (_HIGHEST, _LOWEST, _NO_POINTS)
    edited = read_date(_text(play, "modificationDate"))
    return Draft(
        _text(game, "name"),
        _text(play, "playDate"),
        _text(play, "uuid").lower(),
        minutes=_number(play, "durationMin"),
        comment=_text(play, "comments"),
        highest_wins=not lowest_wins,
        cooperative=setting in _COOPERATIVE or (not competitive and _flag(game, "cooperative")),
        counted=not _flag(play, "ignored"),
        alias=f"bgg-{on_bgg}" if on_bgg else "",
        edited=microseconds(edited.started) if edited else 0,
    )


def _distinct_names(players: dict[str, _Object], plays: list[_Object], notes: list[str]) -> dict[str, str]:
    """Namesakes stay two people: `rename --merge` can join them, but nothing could part them."""
    seated = {_text(score, "playerRefId") for play in plays for score in _objects(play, "playerScores")}
    names = {reference: clean_name(_text(player, "name")) for reference, player in players.items()}
    namesakes = defaultdict(list)
    for reference in sorted(seated & names.keys(), key=lambda reference: (len(reference), reference)):
        if names[reference] and not _flag(players[reference], "isAnonymous"):
            namesakes[key_of(names[reference])].append(reference)
    taken = set(namesakes)
    for first, *others in namesakes.values():
        number = 2
        for reference in others:
            while key_of(name := numbered(names[reference], number)) in taken:
                number += 1
            taken.add(key_of(name))
            names[reference] = name
            notes.append(
                f"Two players are called {quoted(names[first])}, so one is now {quoted(name)}."
                " If they are one person, 'companion rename --merge' joins them."
            )
    return names


def _team(score: _Object) -> str:
    """The app counts its teams from 0."""
    team = clean_name(_text(score, "team"))
    return f"Team {int(team) + 1}" if team.isdecimal() else team


def _score_sheet(play: _Object, summary: Summary) -> Pad | None:
    """The sheet's rows as the pad's lines, if they add up to every score."""
    sheet = _inner(play, "scoresheet")
    groups = [*_objects(sheet, "rounds"), *_objects(sheet, "groups")]
    rows = [(number, row) for number, group in enumerate(groups, 1) for row in _objects(group, "rows")]
    players = []
    for seat, score in zip(summary.seats, _objects(play, "playerScores"), strict=True):
        column, lines = _text(_inner(score, "metaData"), "scoreUuid"), []
        for index, (number, row) in enumerate(rows, 1):
            cells = row.get("scores")
            if isinstance(cells, dict) and (points := read_score(_text(cells, column)).total):
                label = clean_title(_text(row, "label").replace("{row}", str(index)))
                lines.append(PadLine(number, label, cast(int, -points if _flag(row, "negative") else points)))
        players.append(PlayerScore(seat.name, tuple(lines)))
    pad = Pad(summary.game, tuple(players), summary.finished)
    return pad if pad.totals == tuple(total or 0 for total in summary.totals) and any(pad.totals) else None


# The app writes an absent value as "", as null, or not at all, and numbers sometimes as text.


def _text(item: _Object, key: str) -> str:
    value = item.get(key)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _number(item: _Object, key: str) -> float:
    return read_score(_text(item, key)).total or 0


def _flag(item: _Object, key: str, default: bool = False) -> bool:
    value = item.get(key)
    return default if value is None or value == "" else str(value).lower() in ("true", "1")


def _objects(item: _Object, key: str) -> list[_Object]:
    value = item.get(key)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _by_id(export: _Object, key: str) -> dict[str, _Object]:
    return {_text(each, "id"): each for each in _objects(export, key)}


def _inner(item: _Object, key: str) -> _Object:
    """JSON inside a string."""
    try:
        value = json.loads(_text(item, key))
    except (RecursionError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}


_IMPORT_URL = "https://app.bgstatsapp.com/createPlay.html?data="


def bgstats_link(play: Summary) -> str:
    sign = 1 if play.highest_wins else -1
    standings = [
        (seat.won, -(seat.rank or len(play.seats)), seat.total is not None, sign * (seat.total or 0))
        for seat in play.seats
    ]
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
