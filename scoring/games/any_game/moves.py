"""The lines of notation of any game."""

from scoring.scorekeeping.moves import Buzz, Points, Rewrite, Score, Team, Winner

MOVES = (Points, Rewrite, Score, Buzz, Team, Winner)
