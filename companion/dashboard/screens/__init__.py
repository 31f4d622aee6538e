"""The screens, and the dialogs for importing and sharing."""
