"""The first exchange with a PN532 on a serial port: wake it, and set its normal mode."""

WAKE_AND_CONFIGURE = b"\x55\x55" + bytes(14) + bytes.fromhex("0000ff05fbd4140100001700")
CONFIGURED = bytes.fromhex("0000ff02fed5151600")
