"""Finding cards in a photograph, by stickers or by taught faces. Its large libraries are an extra."""

import os
from importlib.util import find_spec

from scoring.text import Refusal

# NumPy reads this as it loads. Our matrices are small, and its idle threads would spin on the table's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


_MODULES = ("cv2", "numpy", "PIL", "fpdf")


def has_camera() -> bool:
    return all(find_spec(module) for module in _MODULES)


def need_camera() -> None:
    if not has_camera():
        raise Refusal(
            "no-camera",
            "Photographs need the extra 'camera'. On the computer, in Table Companion's folder, "
            "run pipx install --force '.[camera]', or pip install '.[camera]' if you used pip",
        )
