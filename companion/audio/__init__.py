"""Beeps and speech, for players who are looking at their cards or cannot read yet."""
