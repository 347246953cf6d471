"""One-tap examples."""

ROLLER: dict[str, dict[str, object]] = {
    "A 30% chance": {"target": 30, "direction": "under", "mode": "sum", "label": "Does it happen?"},
    "Divine Intervention (2014)": {
        "target": 10,
        "direction": "under",
        "mode": "sum",
        "tries": 7,
        "label": "Divine Intervention at level 10",
    },
    "Wild Magic: which effect": {"mode": "sum", "label": "Wild Magic effect"},
}

CHECK: dict[str, dict[str, object]] = {
    "Hard, skill 45": {"skill": 45, "difficulty": "hard"},
    "With a bonus die": {"bonus": 1},
    "Opposed, 60 against 45": {"skill": 60, "opposed": 45},
    "Warhammer, Average": {"system": "wfrp4", "skill": 35, "difficulty": "average"},
    "Mothership with advantage": {"system": "mothership", "skill": 35, "bonus": 1},
}
