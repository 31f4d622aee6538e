"""The steps of docs/tonight.md, for its test and its pictures."""

from tests.support.browser import join


def first_evening(ana, ben):
    """Yields each moment's name, and the phone that shows it. Cy has no phone."""
    ana.write("Your name", "Ana")
    yield "name", ana
    ana.touch("Join")
    ana.see("You are the host")
    join(ben, "Ben")
    ana.see("Ben")
    yield "host", ana

    ana.touch("Start a match")
    ana.write("Which game?", "Uno")
    ana.touch("Uno")
    ana.write("Another player", "Cy")
    ana.touch("Add")
    yield "players", ana
    ana.touch("Start")

    ben.see("I have no cards")
    yield "task", ben
    ben.touch("Choose the cards", "7", "Wild")
    yield "cards", ben
    ben.touch("Done")
    ana.touch("I have no cards")
    ana.button("Enter for Cy").wait_for()
    yield "waiting", ana
    ana.touch("Enter for Cy")
    ana.see("Cy: Choose the cards")
    yield "standing in", ana
    ana.touch("Cy: Choose the cards", "5", "Done")
    ana.see("62")
    yield "round", ana
    ana.touch("Score the round")
    ben.see("Round 2")
    yield "scored", ana

    ana.touch("Menu")
    ana.see("The rules")
    yield "menu", ana
    ana.touch("Close", "Finish the match")
    ana.see("Who won?")
    yield "finishing", ana
    ana.touch("By the totals: Ana")
    ana.see("Ana wins!")
    yield "end", ana
