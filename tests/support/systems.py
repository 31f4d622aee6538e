"""Taking this computer for another kind."""

from firmware_bridge import system


def pretend_system(monkeypatch, name):
    """`name` is as in `sys.platform`."""
    monkeypatch.setattr(system, "NAME", name)


def deny_ports(monkeypatch, is_denied=lambda: True):
    monkeypatch.setattr(system, "port_is_denied", lambda _: is_denied())
