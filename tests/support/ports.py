"""Serial devices that are not ours."""

from hardware.virtual.wire import VirtualDevice


class RawPort(VirtualDevice):
    """It sends what a test writes to `wire`, and `repeating` every `period`."""

    def __init__(self, path, repeating=b"", period=0.1):
        self.repeating, self.period, self.received = repeating, period, b""
        super().__init__(path)

    def step(self):
        self.received += self.wire.read(self.period)
        self.wire.write(self.repeating)
