"""The application. Internal."""
