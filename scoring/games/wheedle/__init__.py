from scoring.games.wheedle.game import Wheedle

__all__ = ["Wheedle"]
