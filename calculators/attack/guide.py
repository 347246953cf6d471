"""The one-tap examples, and the figures in the explanations below the calculators."""

from typing import Any

from .forms import AttackForm, SaveForm

ATTACKS: dict[str, dict[str, object]] = {
    "Greatsword or greataxe": {"b_damage": "1d12+3"},
    "Great Weapon Fighting, 2014 or 2024": {"damage": "2d6ro<=2+3", "b_damage": "2d6min3+3"},
    "−5 to hit, +10 damage": {"bonus": 7, "damage": "2d6+4", "b_bonus": 2, "b_damage": "2d6+14"},
    "Rogue": {"bonus": 7, "damage": "1d8+4", "once": "3d6", "advantage": "advantage"},
    "Bless": {"b_bonus": "5+1d4"},
}
SAVES: dict[str, dict[str, object]] = {
    "Fireball": {"save": 2, "hp": 22},
    "Sacred Flame": {"damage": "2d8", "dc": 13, "on_save": "none"},
    "Against Magic Resistance": {"save": 2, "advantage": "advantage"},
}


def attack() -> dict[str, Any]:
    power = "bonus=7&damage=2d6%2B4&b_bonus=2&b_damage=2d6%2B14"
    return {
        "greatsword": AttackForm.example().builds[0],
        "with_advantage": AttackForm.example("advantage=advantage").builds[0],
        "power": AttackForm.example(power),
        "power_with_advantage": AttackForm.example(power + "&advantage=advantage"),
    }


def save() -> dict[str, Any]:
    return {"fireball": SaveForm.example("save=2&hp=22")}
