from scoring.games.any_game.game import AnyGame

__all__ = ["AnyGame"]
