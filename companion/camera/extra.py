"""The libraries behind the camera are large, so they are an extra."""

from importlib.util import find_spec

from scoring.refusal import Refusal

_MODULES = ("cv2", "numpy", "PIL", "fpdf")


def has_camera() -> bool:
    return all(find_spec(module) for module in _MODULES)


def need_camera() -> None:
    if not has_camera():
        raise Refusal(
            "no-camera",
            "Stickers and photographs need the extra 'camera': "
            "run pip install '.[camera]' in Table Companion's folder",
        )
