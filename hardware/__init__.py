"""Readers and buttons: finding them, keeping them connected, and turning them into signals. Internal."""

import logging

# nfcpy logs the faults that it also raises, and Python would print them over the dashboard.
logging.getLogger("nfc").addHandler(logging.NullHandler())
