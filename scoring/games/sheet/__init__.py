from scoring.games.sheet.game import sheet_game

__all__ = ["sheet_game"]
