"""Printed stickers: the sheet that they come on, and finding them in a photograph."""

import os

# NumPy reads this as it loads. Our matrices are small, and its idle threads would spin on the table's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
