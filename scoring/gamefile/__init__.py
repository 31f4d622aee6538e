"""Game files: from their text to a description of the game, or to a Refusal that names the line."""
