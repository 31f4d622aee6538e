"""A link as a QR code: the phones' own, or a play's for BG Stats."""

from typing import TYPE_CHECKING

from scoring.text import Refusal

if TYPE_CHECKING:
    import segno

BLACK_ON_WHITE = "\x1b[30;107m{}\x1b[0m"  # for a row, in a terminal


def qr_code(link: str) -> "segno.QRCode":
    import segno

    try:
        return segno.make(link, error="l", boost_error=False)
    except segno.DataOverflowError:
        raise Refusal("limit", "This link is too long for a QR code") from None


def qr_rows(link: str) -> list[str]:
    """Two modules to a character, with ink for the dark ones: draw it black on white."""
    matrix = [list(row) for row in qr_code(link).matrix_iter(border=2)]
    pairs = zip(matrix[::2], [*matrix[1::2], [0] * len(matrix)], strict=False)
    return ["".join(" ▄▀█"[2 * bool(a) + bool(b)] for a, b in zip(*pair, strict=True)) for pair in pairs]
