"""Bounds on input, far above real use. docs/formats.md lists them."""

FILE_BYTES = 2_000_000
LINE_LENGTH = 2_000
NAME_LENGTH = 60
CARD_COUNT = 999
DECK_CARDS = 2_000
MARKERS = 587  # ids in AprilTag 36h11
LOG_ENTRIES = 20_000
SPARE_ENTRIES = 1_000  # for undos and corrections in a match that is full
ROUNDS = 5_000
POINTS = 1_000_000_000
HANDICAP_MS = 5_000
