"""System packages that some tests need."""

import os
import shutil

import pytest

from firmware_bridge import system

needs_ptys = pytest.mark.skipif(
    not system.has_ptys(), reason="only a pty reaches a device in another process"
)


def need(available, what):
    """Skip on a user's machine; in CI a missing package is a failure."""
    if not available:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
    return available


def need_program(name, package):
    return need(shutil.which(name), f"{name}, from {package}")
