"""Random tables: the editor, and saved tables."""
