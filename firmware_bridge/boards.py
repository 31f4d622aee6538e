"""What every button board has. It is apart from the protocol, which a table with no board never loads."""

from enum import IntEnum

BAUD = 115200
MOST_BUTTONS = 8


class Lamp(IntEnum):
    OFF = 0
    ON = 1
    BLINK = 2
