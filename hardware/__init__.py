"""Readers and buttons: finding them, keeping them connected, and turning them into signals. Internal."""
