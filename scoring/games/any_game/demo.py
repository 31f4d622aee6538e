"""Three races, and the points that they win."""

from scoring.script import Act, Pause, Race, Script, Type


def demo_script() -> Script:
    players = ("Ana", "Ben", "Cy")
    acts: list[Act] = []
    for race, line in (
        ({1: 0, 0: 9}, "Ben: 10"),
        ({2: 0, 1: 0.3, 0: 80}, "Cy: 2*5"),
        ({1: 0}, "Ben: 3+6-2"),
    ):
        acts += [Pause(), Race(race), Pause(3), Type(f"points {line}"), Pause(1), Type("score")]
    return Script(players, (), (*acts, Type("end")))
