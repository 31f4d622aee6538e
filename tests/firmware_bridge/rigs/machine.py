"""A stand-in for the Pico's `machine` module, for MicroPython on a PC."""

pins = {}
closed_at_boot = set()


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode, pull=None, value=1):
        self.level = 0 if number in closed_at_boot else value
        self.handler = None
        pins[number] = self

    def value(self, level=None):
        if level is not None:
            self.level = level
        return self.level

    def irq(self, handler, trigger, hard=False):
        self.handler = handler


def unique_id():
    return bytes([0xE6, 0x60, 0x58, 0x38, 0x83, 0x0A, 0x2B, 0x2C])


def disable_irq():
    return 0


def enable_irq(state):
    pass
