from companion.dashboard.panels.wheels_vs_doors.panel import GamePanel

__all__ = ["GamePanel"]
