from companion.dashboard.panels.heap_of_trouble.panel import GamePanel

__all__ = ["GamePanel"]
