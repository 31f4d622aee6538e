"""The Textual view of the table. It holds no rule."""
