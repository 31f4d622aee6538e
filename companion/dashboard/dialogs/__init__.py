"""Questions over a screen, each answerable by keys alone and by mouse alone.

They are imported where they are first asked, so that a match's first frame does not wait for them.
"""
