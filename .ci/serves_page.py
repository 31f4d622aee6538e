"""Whether the companion that is installed beside this Python serves every file of the page, on loopback."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

PAGE = Path(__file__).parents[1] / "companion/web/page"
FLAGS = ["--players", "Ana,Ben", "--headless", "--phones", "--listen", "127.0.0.1:0"]

command = [sys.executable, "-m", "companion", "play", "any-game", *FLAGS]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as companion:
    url = json.loads(companion.stdout.readline())["url"]
    for file in PAGE.iterdir():
        assert build_opener(ProxyHandler({})).open(url + file.name).read() == file.read_bytes(), file.name
    companion.communicate()
