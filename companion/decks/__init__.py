"""Decks: which tag, printed sticker or taught face is which card."""
