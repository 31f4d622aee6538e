"""Buttons: the wire protocol, clock sync, the serial link and flashing. Internal."""
