"""The dice game Pig: its rules, one turn's odds, and the race to the target."""
