"""The Textual view of the table. It holds no rule."""

import os

# Textual reads this as it is imported. At its usual 60, a verdict could wait 17 ms for its frame.
os.environ.setdefault("TEXTUAL_FPS", "240")
