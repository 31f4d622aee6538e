"""The `companion` command in the test's own process, for commands that read no stdin and draw no screen."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from companion.cli import main


def companion(*arguments):
    command, stdout, stderr = ["companion", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", command),
        patch("signal.signal"),
        patch("gc.set_threshold"),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return CompletedProcess(command, ended.value.code, stdout.getvalue(), stderr.getvalue())
