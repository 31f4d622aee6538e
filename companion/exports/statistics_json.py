"""The statistics as plain data."""

from typing import Any

from companion.store.statistics import Statistics


def statistics_json(statistics: Statistics) -> dict[str, list[dict[str, Any]]]:
    forms = statistics.form([statistics.player] if statistics.player else [])
    games = sorted(statistics.games, key=lambda game: game.figures.game)
    duels = (duel for game in games for duel in statistics.head_to_head(game))
    return {
        "standings": [standing._asdict() for game in games for standing in game.standings],
        "head_to_head": [
            # Spelt out, since `_asdict` is slow and a long history has tens of thousands of these.
            {
                "player": player,
                "opponent": opponent,
                "game": game,
                "ahead": ahead,
                "behind": behind,
                "level": level,
                "highest_wins": highest_wins,
            }
            for player, opponent, game, ahead, behind, level, highest_wins in duels
        ],
        "overall": [row._asdict() for row in statistics.overall()],
        "games": [game.figures._asdict() for game in games],
        "form": [
            {"date": date.isoformat(), "win_rate": won, "expected_rate": expected}
            for form in forms.values()
            for date, won, expected in zip(*form, strict=True)
        ],
    }
