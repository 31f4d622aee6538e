"""What a full shelf costs a start, and the slowest game file that the limits allow. All in CPU time."""

import os
import re
import resource
import tempfile
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

from scoring import limits
from scoring.games import GAMES, described_game
from scoring.games.sheet.demo import made_up_round
from scoring.games.sheet.moves import Score
from scoring.match.match import Match
from scoring.players import Players
from tests.support.matches import enter
from tests.support.process import companion

FILES, RUNS = 200, 9


def _cpu_ms(home, *arguments):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    companion(*arguments, env={**os.environ, "COMPANION_HOME": str(home)}).check_returncode()
    return 1000 * (spent() - before)


def starts():
    """Medians for a headless match: Wheedle with an empty shelf, with a full one, and a game from that."""
    with tempfile.TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        (full / "games").mkdir(parents=True)
        for number in range(FILES):
            (full / "games" / f"game-{number}.toml").write_text(GAMES["hearts"].game_file, encoding="utf-8")
        cases = ((empty, "wheedle"), (full, "wheedle"), (full, "game-7"))
        runs = [
            [_cpu_ms(home, "play", game, "--players=A,B,C", "--headless") for home, game in cases]
            for _ in range(RUNS)
        ]
    return [median(times) for times in zip(*runs, strict=True)]


def slowest_round():
    """Milliseconds to score sixteen players by formulas that use up the limit, on nested comparisons."""
    formula = "place(x / 7 + " * 9 + "x" + ")" * 9
    count = limits.FORMULA_PARTS // 55
    rows = "".join(f'[[rows]]\nname = "row {n}"\npoints = "{formula}"\n' for n in range(count))
    game = described_game("slow", f'title = "Slow"\n[[rows]]\nname = "x"\n{rows}')
    names = [f"P{number}" for number in range(limits.PLAYERS)]
    match = enter(Match(game(Players(names))), *(f"enter {name}: x {n}" for n, name in enumerate(names)))
    start = process_time()
    enter(match, "score")
    return 1000 * (process_time() - start)


def _without_end(game):
    text = re.sub(r"(?s)\n\[ends\].*", "", game.game_file).replace(">= 121", ">= 121000")
    return described_game(game.name, re.sub(r'most = "round"', "most = 1", text).replace("== round", "== 1"))


def _rounds(game, seats):
    players, chance = Players(f"P{number}" for number in range(seats)), Random(0)
    match, rounds = Match(game(players)), []
    for _ in range(200):
        rounds.append([*made_up_round(players, match.state, chance), Score()])
        if len(rounds[-1]) == 1:
            raise AssertionError(f"no round of {game.name} was made up")
        if sum(map(len, rounds)) > limits.LOG_ENTRIES:
            return _rounds(game, seats - 1)
        match.play(rounds[-1])
    return players, rounds


def round_costs(game):
    """Milliseconds to score a round, and 200 rounds' time against that of 20.

    Medians of five, at the fullest table whose 200 rounds fit into a match. Each long run has five short
    ones on either side, since the machine's speed drifts. The file's ending is cut off, and Wizard stays
    at one trick.
    """
    game = _without_end(game)
    players, rounds = _rounds(game, game.player_counts[-1])

    def cost(count):
        match, scoring, start = Match(game(players)), [], process_time()
        for *entries, score in rounds[:count]:
            match.play(entries)
            before = process_time()
            match.play([score])
            scoring.append(process_time() - before)
        match.pad()
        return process_time() - start, 1000 * median(scoring)

    def once():
        runs = [cost(count) for count in (*[20] * 5, 200, *[20] * 5)]
        many, scoring = runs.pop(5)
        return scoring, many / mean(few for few, _ in runs)

    return map(median, zip(*(once() for _ in range(5)), strict=True))
