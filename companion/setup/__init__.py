"""Setting up the table: finding devices, and letting each seat claim its own."""
