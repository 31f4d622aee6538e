from companion.dashboard.panels.whale_tale.panel import GamePanel

__all__ = ["GamePanel"]
