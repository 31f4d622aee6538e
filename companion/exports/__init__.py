"""Matches and their history as text, for other programs and for people."""
