"""`make firmware`: builds the packaged images from the sketch, with Debian's Arduino packages."""

import subprocess
import tempfile
from pathlib import Path

from firmware_bridge.boards import BOARDS, FIRMWARE

SKETCH = FIRMWARE / "companion_buttons" / "companion_buttons.ino"
# Arduino's name for each board, and ours. The Uno and both Nanos build to the same bytes.
TARGETS = {
    "arduino:avr:uno": "uno",
    "arduino:avr:nano:cpu=atmega328": "nano",
    "arduino:avr:nano:cpu=atmega328old": "nano",
    "arduino:avr:leonardo": "leonardo",
}


def build(target):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [
                *("arduino-builder", "-compile", "-quiet", "-fqbn", target, "-build-path", folder),
                *("-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"),
                *("-tools", folder),
                # Debian's compiler lacks a constant that its Arduino core uses.
                *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", SKETCH),
            ],
            check=True,
        )
        return (Path(folder) / f"{SKETCH.name}.hex").read_text(encoding="ascii")


if __name__ == "__main__":
    for image, target in {BOARDS[board].image: target for target, board in TARGETS.items()}.items():
        image.write_text(build(target), encoding="ascii")
