from scoring.games.whale_tale.game import WhaleTale

__all__ = ["WhaleTale"]
