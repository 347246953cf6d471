"""The average and odds calculator."""
