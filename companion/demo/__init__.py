"""Playing a script through virtual devices."""
