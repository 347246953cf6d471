"""Average damage in D&D 5e: attacks and saving throws."""
