"""What `any-game` and game files share: written figures, teams, and a result that the table names."""
