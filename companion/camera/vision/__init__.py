"""What runs in the camera's own process. `reading` and `cutting` are the two ways in.

docs/contributing/camera.md has the method.
"""

import cv2

cv2.setNumThreads(1)  # the other cores are the table's
