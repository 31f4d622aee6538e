"""The statistics as plain data."""

from typing import Any

from companion.store.statistics import Statistics


def statistics_json(statistics: Statistics) -> dict[str, list[dict[str, Any]]]:
    form = statistics.form([statistics.player] if statistics.player else [])
    games = sorted(statistics.games, key=lambda game: game.figures.game)
    duels = (duel for game in games for duel in statistics.head_to_head(game))
    return {
        "standings": [standing._asdict() for game in games for standing in game.standings],
        "head_to_head": [duel._asdict() for duel in duels],
        "overall": [row._asdict() for row in statistics.overall()],
        "games": [game.figures._asdict() for game in games],
        "form": [
            point._asdict() | {"date": point.date.isoformat()} for own in form.values() for point in own
        ],
    }
