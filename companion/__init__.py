"""The application: table, store, decks, exports, commands and dashboard. Internal."""
