"""The visitor's roll log."""
