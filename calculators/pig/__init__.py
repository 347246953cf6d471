"""The Pig calculator."""
