"""Drawing a view's blocks in the terminal, as large as the room allows."""
