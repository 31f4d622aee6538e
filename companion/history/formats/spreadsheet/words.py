"""The words in a sheet of plays, in English, German and French: its headings and its marks."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from scoring.text import fold, tidy


class Role(StrEnum):
    DATE = "date"
    TIME = "time"
    GAME = "game"
    PLAY = "play"
    POINTS = "points"
    PLAYER = "player"
    PLAYERS = "players"
    PLACE = "place"
    SCORE = "score"
    SCORES = "scores"
    WINNER = "winner"
    WINNING = "winning"
    WON = "won"
    RANK = "rank"
    TEAM = "team"
    LOCATION = "location"
    COMMENT = "comment"
    MINUTES = "minutes"
    QUANTITY = "quantity"
    SCORING = "scoring"
    COOPERATIVE = "cooperative"
    FINISHED = "finished"
    INCOMPLETE = "incomplete"
    COUNTED = "counted"
    UNCOUNTED = "uncounted"
    IGNORE = "ignore"


OF_A_SEAT = (Role.SCORE, Role.WON, Role.RANK, Role.TEAM)
NAMING = (Role.PLAYER, Role.PLAYERS, Role.PLACE)
MEANINGS = {
    Role.IGNORE: "not read",
    Role.POINTS: "the score of the player in the heading",
    Role.DATE: "the date",
    Role.TIME: "the time of day",
    Role.GAME: "the game",
    Role.PLAY: "which play the row belongs to",
    Role.PLAYER: "a player's name",
    Role.PLAYERS: "a list of the players",
    Role.PLACE: "who finished in this place",
    Role.SCORE: "a player's score",
    Role.SCORES: "a list of the scores",
    Role.WINNER: "who won",
    Role.WINNING: "the winner's score",
    Role.WON: "whether one of the row's players won",
    Role.RANK: "where a player finished",
    Role.TEAM: "a player's team",
    Role.LOCATION: "the location",
    Role.COMMENT: "a comment",
    Role.MINUTES: "how long it took",
    Role.QUANTITY: "how many times it was played",
    Role.SCORING: "whether the highest or the lowest wins",
    Role.COOPERATIVE: "whether it was co-operative",
    Role.FINISHED: "whether it was finished",
    Role.INCOMPLETE: "whether it was left unfinished",
    Role.COUNTED: "whether it counts in the statistics",
    Role.UNCOUNTED: "whether it stays out of the statistics",
}


def _set(words: str) -> frozenset[str]:
    return frozenset(word.strip() for word in words.split(","))


# All of these are spelt as `plain` leaves them.
FIRM_IDS = _set("""play id, play no, play number, play nr, match id, match no, match number, game no,
    game num, game number, game nr, partie nr, partie no, partie id, spiel nr, spielnummer, no partie,
    numero de partie""")
ROUNDS = frozenset(
    f"{part} {number}".strip()
    for part in ("round", "hand", "deal", "turn", "runde", "manche", "donne")
    for number in ("", "id", "no", "nr", "num", "number")
)
PARTS = _set("category, phase, stage, leg, set, kategorie, categorie")
_HEADINGS = {
    Role.DATE: _set("""date, play date, date played, played, played on, played at, when, day, started,
        game date, match date, timestamp, date started, startzeit, date de debut, datetime, date time,
        start date, datum, spieldatum, tag, spieltag, wann, jour, zeitstempel, horodateur,
        date de la partie"""),
    Role.TIME: _set("time, start time, start, time started, uhrzeit, zeit, beginn, heure, debut"),
    Role.GAME: _set("""game, game name, game title, title, board game, boardgame, game played,
        name of game, bgg name, spiel, spielname, titel, brettspiel, jeu, nom du jeu, nom de la partie,
        titre"""),
    Role.PLAY: FIRM_IDS
    | ROUNDS
    | _set("""id, play, match, number, no, nr, n, num, nummer, numero, session, session id, game id,
        partie, table, table no, tisch"""),
    Role.PLAYER: _set("player, name, player name, who, spielerin, spielername, joueur, joueuse, nom, prenom"),
    Role.PLAYERS: _set("""players, player names, names, participants, who played, spieler, mitspieler,
        teilnehmer, joueurs, joueuses"""),
    Role.SCORE: _set("""score, points, total, player score, final score, total score, total points, vp,
        vps, pts, victory points, punkte, punktzahl, siegpunkte, gesamt, summe, pkt, score final"""),
    Role.SCORES: _set("scores, totals"),
    Role.WINNER: _set("""winner, winners, won, win, won by, who won, result, is winner, outcome,
        winner name, w l, win loss, victor, champion, winning team, winning player, sieger, siegerin,
        gewinner, gewinnerin, gewonnen, sieg, ergebnis, gagnant, gagnants, gagnante, gagne, vainqueur,
        vainqueurs, victoire, resultat"""),
    Role.RANK: _set("""rank, position, placing, placement, finish, place, ranking, finishing position,
        final rank, platz, platzierung, rang, classement"""),
    Role.TEAM: _set("team, mannschaft, equipe"),
    Role.LOCATION: _set("location, where, venue, host, ort, spielort, wo, gastgeber, lieu, endroit"),
    Role.COMMENT: _set("""comment, comments, note, notes, remark, remarks, kommentar, kommentare, notiz,
        notizen, bemerkung, bemerkungen, anmerkung, anmerkungen, commentaire, commentaires, remarque,
        remarques"""),
    Role.MINUTES: _set("""minutes, duration, length, duration min, duration minutes, mins, play time,
        playtime, game length, time in min, time min, dauer, spieldauer, minuten, game duration,
        duree de la partie, duree"""),
    Role.QUANTITY: _set("quantity, qty"),
    Role.SCORING: _set("scoring, wins"),
    Role.COOPERATIVE: _set("cooperative, coop, co op"),
    Role.FINISHED: _set("finished"),
    Role.INCOMPLETE: _set("incomplete"),
    Role.COUNTED: _set("counted"),
    Role.UNCOUNTED: _set("nowinstats"),
}
_ROLES = {spelling: role for role, spellings in _HEADINGS.items() for spelling in spellings}
# What people note beside a result. None of it is a name, nor says who played or won.
_ASIDES = _set("""id, ids, uuid, bgg, objectid, index, row, unnamed, year, years, month, week, weekday,
    season, published, modified, saved, letzte, anderung, derniere, modification, rating, ratings, stars,
    weight, complexity, rounds, turns, hands, count, end, ended, version, edition, expansion, expansions,
    extension, variant, mode, map, scenario, level, difficulty, category, type, genre, publisher,
    designer, owner, owned, new, colour, color, faction, character, corporation, role, deck, seat, order,
    startposition, starter, starting, dealer, username, userid, age, elo, average, avg, mean, diff,
    difference, margin, spread, sum, combined, aggregate, streak, cumulative, running, bonus, price, cost,
    fee, hours, seconds, weather, temperature, snacks, snack, food, drinks, beers, pizza, photo, link,
    url, fun, jahr, monat, woche, wochentag, saison, erscheinungsjahr, bewertung, sterne, runden, anzahl,
    spielerzahl, spieleranzahl, ende, erweiterung, variante, kategorie, verlag, farbe, startspieler,
    geber, alter, schnitt, durchschnitt, differenz, preis, kosten, wetter, getranke, annee, mois, semaine,
    evaluation, etoiles, manches, tours, nombre, nb, fin, categorie, editeur, couleur, donneur, moyenne,
    ecart, prix, cout, meteo, boissons""")
_FILLERS = _set("of, the, in, is, per, de, du, des, la, le, der, s")
# In a heading, these show that it is no plain name.
_NO_NAMES = _set("""min, high, highest, low, lowest, best, worst, top, target, goal, limit, pot, stake,
    bet, bid, tricks, coins, money, cards, dice, plays, games, times, losses, lost, draws, ties, tie,
    draw, size, value, amount, code, ref, key, room, group, event, night, league, board, set, sets,
    guests, people, attendees, attendance, other, others, extra, misc, handicap, penalty, record, first,
    last, speed, moves, beer, wine, drink, cookies, mood, temp, hour, partner, partners, solo, online,
    spiele, siege, partien, einsatz, gaste, personen, raum, gruppe, abend, bier, stunden, parties,
    victoires, mise, invites, personnes, salle, groupe, soiree, bieres, heures""")
_FIELDS = {
    **dict.fromkeys(_set("score, scores, points, pts, total, vp, punkte, punktzahl"), Role.SCORE),
    **dict.fromkeys(_set("win, won, winner, sieg, gewonnen, sieger, gagne, gagnant"), Role.WON),
    **dict.fromkeys(_set("rank, place, platz, rang"), Role.RANK),
    **dict.fromkeys(_set("team, equipe"), Role.TEAM),
}
_PLAYER_WORDS = _set("p, player, name, spieler, joueur, nom")
_EXTREMES = _set("most, least, fewest, highest, lowest, max, min, meisten, wenigsten, plus, moins")
_PLACE_WORDS = _set("place, platz, rank, rang, position")
_SEATS = {"a": "1", "b": "2", "c": "3", "d": "4", "one": "1", "two": "2", "three": "3", "four": "4"}
_OPPONENTS = _set("opponent, opp, their, gegner, adversaire")
_SIDES = _set("white, black, home, away")
OPPONENT = "opponent"
WINNERS, LOSERS = "#1", "#last"
_PLACES = {
    **dict.fromkeys(_set("first, erster, premier"), WINNERS),
    **dict.fromkeys(_set("second, runner up, runners up, zweiter, deuxieme"), "#2"),
    **dict.fromkeys(_set("third, dritter, troisieme"), "#3"),
    **dict.fromkeys(_set("fourth, vierter, quatrieme"), "#4"),
    **dict.fromkeys(_set("fifth, funfter, cinquieme"), "#5"),
    **dict.fromkeys(_set("sixth, sechster, sixieme"), "#6"),
    **dict.fromkeys(_set("loser, losers, last, verlierer, letzter, perdant, perdants, dernier"), LOSERS),
}
_ORDINAL = r"(\d\d?) (?:st|nd|rd|th|er|re|ere|e|eme|nde)"


@lru_cache(maxsize=10_000)
def plain(heading: str) -> str:
    """In small words with no accent, sign or bracketed remark: 'Durée (min)' is 'duree'."""
    text = re.sub(r"\(.*?\)|\[.*?\]", " ", heading[:100].replace("#", " no ").replace("°", "o "))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", text)
    bare = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return fold(re.sub(r"[\W_]+", " ", bare))


@dataclass(frozen=True)
class Heading:
    """What a heading says by itself. `owner` is '2', '#2' for a place, or a name."""

    role: Role | None = None
    owner: str = ""


@lru_cache(maxsize=10_000)
def read_heading(text: str) -> Heading:
    spelt = plain(text)
    if role := _ROLES.get(spelt):
        return Heading(role)
    words = [word for word in spelt.split() if word not in _FILLERS]
    if len(words) > 2 and words[0].removesuffix("s") in _PLAYER_WORDS and _EXTREMES.intersection(words):
        return Heading(Role.IGNORE)  # who has the most points or the fewest, which the scores say too
    if place := _place(words):
        return Heading(Role.PLACE, place)
    if seat := _seat(words):
        return Heading(Role.PLAYER, seat) if not spelt.isdecimal() and len(spelt) > 1 else Heading()
    for field in [*words[-1:], *words[:1]] if len(words) > 1 else ():
        rest = [word for word in words if word != field]
        if (role := _FIELDS.get(field)) and rest:
            if role == Role.SCORE and " ".join(rest) in _HEADINGS[Role.WINNER] | {"winning"}:
                return Heading(Role.WINNING, WINNERS)
            loser = LOSERS if rest[0] in ("lose", "losing", "loss") else ""
            if rest in (["my"], ["meine"], ["mon"]):
                return Heading(role)
            if owner := _place(rest) or _seat([word for word in rest if word != "team"] or rest) or loser:
                return Heading(role, owner)
            if not is_aside(text):
                return Heading(role, " ".join(rest))
    return Heading(Role.IGNORE) if is_aside(text, wholly=True) else Heading()


def _place(words: list[str]) -> str:
    rest = " ".join(word for word in words if word not in _PLACE_WORDS and word != "name")
    if found := re.fullmatch(_ORDINAL, rest) or (
        _PLACE_WORDS.intersection(words) and re.fullmatch(r"(\d\d?)", rest)
    ):
        return f"#{int(found[1])}"
    return LOSERS if re.fullmatch(r"(loser|verlierer|perdant) \d", rest) else _PLACES.get(rest, "")


def _seat(words: list[str]) -> str:
    rest = [word for word in words if word not in _PLAYER_WORDS]
    if rest and rest[0] in _OPPONENTS and all(map(str.isdecimal, rest[1:])):
        return " ".join([OPPONENT, *rest[1:]])
    if len(rest) == 1 and rest[0] in _SIDES:
        return rest[0]
    if len(rest) == 1 and rest[0].isdecimal():
        return rest[0].lstrip("0") or "0"
    return _SEATS.get(rest[0], "") if len(rest) == 1 < len(words) else ""


def is_aside(heading: str, wholly: bool = False) -> bool:
    """Whether it speaks of something noted beside the result; with `wholly`, and of nothing else."""
    words = [word for word in plain(heading).split() if word not in _FILLERS and not word.isdecimal()]
    counts = (
        len(words) > 1 and words[0] in ("no", "num", "number", "n") and words[1].endswith(("s", "spieler"))
    )
    if not counts and _ASIDES.isdisjoint(words):
        return False
    return not wholly or all(map(_is_known, words))


def _is_known(word: str) -> bool:
    return word in _ASIDES or word in _NO_NAMES or word in _ROLES or word in _FIELDS


def is_bare_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\d+([.,]\d+)?", cell))


@lru_cache(maxsize=10_000)
def player_in(heading: str) -> str:
    """'Ana', from 'Ana', "Ana's score", 'Points Ana' or 'Player: Ana'."""
    fields = "|".join(word for word, role in _FIELDS.items() if role in (Role.SCORE, Role.RANK))
    around = rf"^(?:(?:{fields})[ _:]+|player ?: *)|(?:['’]s)?[ _(]+(?:{fields})\)?$"
    return tidy(re.sub(around, "", tidy(heading[:200]), flags=re.IGNORECASE)) or tidy(heading)


def may_be_a_name(heading: str) -> bool:
    name = player_in(heading)
    words = plain(name).split()
    if not re.fullmatch(r"[^\W\d_]{1,20}(?:[-.'’ ]{1,2}[^\W\d_]{1,20}){0,2}\.?", name):
        return False
    return not any(map(_is_known, words))


def speaks_of_winning(heading: str) -> bool:
    stems = r"\b(win|won|victor|champ|result|rank|plac|posi|pos\b|los[est]|sieg|gewinn|platz|rang|gagn|vainq)"
    return bool(re.search(stems, plain(heading)))


WON = _set("w, win, won, winner, victory, ★, *, 🏆, sieg, sieger, gewonnen, gagné, gagnant, victoire")
LOST = _set("l, loss, lost, lose, loser, defeat, niederlage, verloren, perdu, perdant, défaite")
YES = WON | _set("yes, y, true, 1, 1.0, x, ✓, ✔, ✔️, ✅, ☑, ja, j, wahr, oui, vrai")
NO = LOST | _set("no, n, false, 0, 0.0, ✗, ✘, ❌, ☐, nein, falsch, non, faux")
EVERYONE = _set("all, everyone, everybody, alle, tous, tout le monde")
NOBODY = _set("nobody, none, no one, game, the game, niemand, keiner, das spiel, personne, aucun, le jeu")
DRAW = _set("tie, tied, draw, 1/2-1/2, unentschieden, gleichstand, remis, égalité, nul, match nul")
ABSENT = _set(", -, --, –, —, /, n/a, na, #n/a, #nv, null, nan, none, dnp, absent")
NO_SCORE = _set("dnf, dq, dns, ?, gave up, quit, left, forfeit, aufgegeben, abandon")
SUMS = _set("""total, totals, grand total, sum, subtotal, average, averages, avg, mean, median, wins,
    total wins, total points, summe, gesamt, schnitt, durchschnitt, mittelwert, siege, totaux, somme,
    moyenne, victoires""")
HIGHEST, LOWEST = ("high", "höchst", "hoch", "max"), ("low", "niedrig", "min")  # how such cells begin
# Games that many or all tables play for the lowest score.
OFTEN_LOWEST = _set("""hearts, golf, mini golf, minigolf, disc golf, skyjo, cabo, uno, crazy eights,
    mau mau, rummy, romme, rami, rummikub, phase 10, five crowns, mexican train, dominoes, domino,
    6 nimmt, take 5, 6 qui prend, no thanks, geschenkt, non merci, llama, lama, yaniv, dutch, papayoo,
    barbu, dame de pique, blokus, shanghai, liverpool rummy, three thirteen, rat a tat cat, big two,
    odin""")


def is_mark(cell: str) -> bool:
    return (word := cell.lower()) in YES or word in NO


def is_number(cell: str) -> bool:
    """Or begins like one."""
    return bool(re.match(r"[-−–+=(]?[.,]?\d", cell))


def names_in(cell: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;|/&+\n]| (?:and|und|et|vs\.?) ", cell) if name.strip()]


def rank_in(cell: str) -> int:
    """0 if it is none."""
    return rank_and_size(cell)[0]


@lru_cache(maxsize=10_000)
def rank_and_size(cell: str) -> tuple[int, int]:
    """The table's size may follow, as in '2 of 4'. Two who share second place may each have 2.5."""
    place = r"[=T#]?(\d\d?)(?:st|nd|rd|th|er|re|ère|e|ème|\.0?|[.,]5|=)?"
    found = re.fullmatch(rf"{place}(?: ?(?:of|von|sur|[/_]) ?(\d\d?))?", cell, re.IGNORECASE)
    is_a_place = found and int(found[1]) <= int(found[2] or found[1])
    return (int(found[1]), int(found[2] or 0)) if found and is_a_place else (0, 0)
