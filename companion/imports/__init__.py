"""Plays from files: records, other apps' histories, spreadsheets and backups."""
