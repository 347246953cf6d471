"""The d100 roller."""
