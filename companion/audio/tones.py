"""Each sound as a WAV file."""

import io
import math
import wave
from array import array

from companion.audio.cues import Sound

_RATE, _NOTE_SECONDS = 16_000, 0.07


def tone(sound: Sound) -> bytes:
    """Each note swells and fades, so that it does not click."""
    length = int(_RATE * _NOTE_SECONDS)
    samples = array(
        "h",
        (
            int(12_000 * math.sin(math.pi * i / length) * math.sin(math.tau * hertz * i / _RATE))
            for hertz in sound.value
            for i in range(length)
        ),
    )
    output = io.BytesIO()
    with wave.open(output, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return output.getvalue()
