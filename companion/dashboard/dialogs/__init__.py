"""Questions over a screen, each answerable by keys alone and by mouse alone."""
