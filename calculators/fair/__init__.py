"""Is my die fair: a real die’s tally, beside what a fair die gives."""
