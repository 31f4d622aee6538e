"""The one owner of a running match: signals and lines go in, events and snapshots come out."""
