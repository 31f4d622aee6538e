"""The parts of the screens. They draw Rich text, never markup, so users' text stays text."""
