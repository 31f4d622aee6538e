from scoring.games.wheels_vs_doors.game import WheelsVsDoors

__all__ = ["WheelsVsDoors"]
