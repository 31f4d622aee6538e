"""Made-up decks to photograph: each is a picture for each name."""

import cv2
import numpy as np

_INKS = {"red": (40, 40, 215), "yellow": (40, 200, 235), "green": (60, 160, 50), "blue": (200, 100, 30)}


def _index(card, text, ink=(20, 20, 20)):
    """7 mm high, in the top left corner."""
    cv2.rectangle(card, (24, 24), (112, 120), (240, 240, 240), -1)
    cv2.putText(card, text, (42, 100), cv2.FONT_HERSHEY_DUPLEX, 2.4, ink, 7, cv2.LINE_AA)
    return card


def _picture(random, border):
    """Shapes and words all over a wash of colour."""
    wash = np.clip(random.uniform(60, 220, 3) + random.normal(0, 30, (5, 4, 3)), 0, 255).astype(np.uint8)
    card = cv2.resize(wash, (504, 704), interpolation=cv2.INTER_CUBIC)
    for _ in range(26):
        middle, ink = random.integers((30, 30), (474, 674)), random.uniform(0, 255, 3).tolist()
        match random.integers(3):
            case 0:
                axes, angle = random.integers(12, 70, 2).tolist(), random.uniform(0, 180)
                cv2.ellipse(card, middle.tolist(), axes, angle, 0, 360, ink, int(random.choice([-1, 8])))
            case 1:
                cv2.fillPoly(card, [np.int32(middle + random.integers(-80, 80, (5, 2)))], ink)
            case 2:
                word = "".join(random.choice(list("abdeghkmrst"), 5))
                cv2.putText(card, word, (middle - (60, 0)).tolist(), cv2.FONT_HERSHEY_DUPLEX, 1.5, ink, 3)
    return cv2.copyMakeBorder(card[24:-24, 24:-24], 24, 24, 24, 24, cv2.BORDER_CONSTANT, value=border)


def picture_deck(names, seed=0):
    """Each face has art of its own. An even seed gives a light border, and an odd one a dark."""
    border = (25, 25, 25) if seed % 2 else (238, 238, 238)
    return {name: _picture(np.random.default_rng([seed, n]), border) for n, name in enumerate(names)}


def corner_deck(kinds, digits="12345689", seed=0):
    """The faces of one kind differ only by a digit in one corner."""
    return {
        f"{kind}{digit}": _index(art.copy(), digit)
        for kind, art in picture_deck(kinds, seed).items()
        for digit in digits
    }


def colour_deck(digits="123"):
    """The faces with one digit differ only in colour."""
    deck = {}
    for colour, ink in _INKS.items():
        for digit in digits:
            card = np.full((704, 504, 3), 240, np.uint8)
            cv2.rectangle(card, (28, 28), (476, 676), ink, -1)
            cv2.ellipse(card, (252, 352), (150, 280), 25, 0, 360, (240, 240, 240), -1)
            cv2.putText(card, digit, (165, 440), cv2.FONT_HERSHEY_DUPLEX, 8, ink, 30, cv2.LINE_AA)
            deck[f"{colour} {digit}"] = _index(card, digit, ink)
    return deck
