from scoring.games.heap_of_trouble.game import HeapOfTrouble

__all__ = ["HeapOfTrouble"]
