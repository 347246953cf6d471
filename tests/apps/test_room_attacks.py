"""The dice of a room's fight: attacks, area effects, and characters from sheets."""

import pytest

from calculators.readers import bestiary
from calculators.room.fight import Effect
from tests.reading import words
from tests.rooms import dice_showing, new_room

pytestmark = pytest.mark.django_db

ARIA = """AC 16, HP 38
Initiative: 1d20+4
Dex save: 1d20+7
Mace: +5 to hit, 1d6+3 bludgeoning
Fireball: 8d6 fire, DC 15 Dex, half
Hold Person: DC 15 Wis"""
PATHFINDER = """Marsh Lurker Creature 3
Perception +9; darkvision
Str +4, Dex +2, Con +3, Int -4, Wis +1, Cha -2
AC 19; Fort +12, Ref +9, Will +6
HP 45; Immunities poison
Melee [one-action] jaws +12 (deadly d8), Damage 1d10+6 piercing
Bog Breath [two-actions] The lurker deals 4d6 acid damage in a cone (DC 19 basic Reflex save)."""
OLD_SCHOOL = """Bog Ghoul
AC 6 [13], HD 2 (9hp), Att 2 × claw (1d3), 1 × bite (1d4), THAC0 18 [+1], ML 9"""


@pytest.fixture
def host():
    return new_room()


@pytest.fixture
def aria(host):
    aria = host.guest("Aria")
    aria.sheet = aria.use_sheet(ARIA)
    return aria


def attack(person, attacker, move, target, face, **fields):
    names = [each.name for each in person.moves(attacker)]
    with dice_showing(face):
        fields |= {"move": names.index(move), "target": person.id_of(target)}
        person.change("move", attacker, **fields)
    return person.rolls[-1]


def lost(host, name):
    return host.fighter(name).most_hp - host.fighter(name).hp


@pytest.mark.parametrize(
    ("ac", "face", "verdict", "damage"),
    [(15, 10, "Hit", 9), (16, 10, "Miss", 0), (30, 20, "Critical", 15), (2, 1, "Miss", 0)],
)
def test_an_attack_is_judged_and_its_damage_waits_for_the_host(
    host, aria, ac, face, verdict, damage
):
    host.tap("add", foes=f"Orc: AC {ac}, HP 50, +5 1d8")
    roll = attack(aria, "Aria", "Mace", "Orc", face)
    assert (roll["verdict"], roll["total"], lost(host, "Orc")) == (verdict, damage, 0)
    assert (f"{damage} to Orc" in words(host.get())) == bool(damage)
    assert "to Orc" not in words(aria.get())
    for _ in range(2):
        host.tap("apply", hit=3)
    assert lost(host, "Orc") == damage


@pytest.mark.parametrize(("foe", "damage"), [("Ogre", 9), ("Skeleton", 18), ("Specter", 4)])
def test_damage_comes_after_defences(host, aria, foe, damage):
    host.tap("add", foes=foe)
    host.change("figures", foe, hp=50)
    attack(aria, "Aria", "Mace", foe, 15)
    host.apply()
    assert lost(host, foe) == damage


def test_a_hit_can_be_skipped_and_undo_brings_it_back(host, aria):
    host.tap("add", foes="Ogre")
    attack(aria, "Aria", "Mace", "Ogre", 15)
    host.apply(skip="on")
    assert (host.room.fight.hits, lost(host, "Ogre")) == ((), 0)
    attack(aria, "Aria", "Mace", "Ogre", 20)
    host.tap("undo")
    assert [hit.blows[0].amount for hit in host.room.fight.hits] == [9, 15]


def test_twenty_hits_can_wait(host, aria):
    host.tap("add", foes="Giant: AC 5, HP 500, +5 1d8")
    for _ in range(20):
        attack(aria, "Aria", "Mace", "Giant", 15)
    for hit in host.room.fight.hits:
        host.tap("apply", hit=hit.id)
    assert lost(host, "Giant") == 20 * 9


def test_a_multiattack_is_one_tap_and_one_hit(host, aria):
    host.tap("add", foes="Ghoul: AC 12, HP 20, 2x +6 1d4, +2 1d6")
    roll = attack(host, "Ghoul", "Multiattack", "Aria", 10)
    host.apply()
    assert (roll["verdict"], lost(host, "Aria")) == ("2 of 3 hit", 8)


def test_a_critical_on_someone_dying_fails_two_saves(host, aria):
    host.tap("add", foes="Wolf")
    host.change("hurt", "Aria", by=38)
    attack(host, "Wolf", "Bite", "Aria", 20)
    host.apply()
    assert host.fighter("Aria").failures == 2


@pytest.mark.parametrize(
    ("edge", "d20s"), [([], 1), (["advantage"], 2), (["advantage", "disadvantage"], 1)]
)
def test_advantage(host, aria, edge, d20s):
    host.tap("add", foes="Ogre")
    assert attack(aria, "Aria", "Mace", "Ogre", 15, edge=edge)["faces"].count(15) == d20s


def test_one_switch_hides_all_that_the_monsters_roll(host, aria):
    host.tap("add", foes="Wolf")
    attack(host, "Wolf", "Bite", "Aria", 10)
    host.tap("switch", hides_foes="on")
    attack(host, "Wolf", "Bite", "Aria", 10)
    host.change("move", "Wolf", save="Dex")
    host.change("initiative", "Wolf")
    host.change("effect", "Wolf", dc=10, targets=1)
    host.change("move", "Aria", save="Dex")
    assert [roll["hidden"] for roll in host.rolls] == [False, True, True, True, True, False]
    aria.tap("effect", damage="2d6", dc=10, targets=host.id_of("Wolf"))
    assert len(aria.rolls[-1]["faces"]) == 2  # with no save


def test_hidden_holds_for_each_of_a_creatures_rolls(host, aria):
    host.change("hurt", "Aria", by=38)
    for route in "move", "initiative", "effect", "death-save":
        aria.change(route, "Aria", move=0, dc=10, targets=1, hidden="on")
    assert [roll["hidden"] for roll in host.rolls] == [True] * 4


# Area effects


@pytest.mark.parametrize(("on_save", "if_saved"), [("half", 12), ("none", 0)])
def test_damage_is_rolled_once_each_saves_and_one_tap_applies_it(host, aria, on_save, if_saved):
    host.tap("add", foes="Ogre\nFire Elemental\nGhost\nWolf")
    names = "Aria", "Ogre", "Fire Elemental", "Ghost"
    targets = [host.id_of(name) for name in names]
    with dice_showing(10):
        aria.tap("effect", damage="4d6 fire", dc=17, on_save=on_save, targets=targets)
    assert host.rolls[-1]["faces"] == [6] * 4 + [10] * 4
    host.apply()
    assert [lost(host, name) for name in (*names, "Wolf")] == [if_saved, 24, 0, 12, 0]
    host.tap("undo")
    host.apply(ruled="on", saved=host.id_of("Ogre"))
    assert [lost(host, name) for name in names[:2]] == [24, if_saved]


@pytest.mark.parametrize("damage", ["", "none"])
def test_an_effect_with_no_damage_only_rolls_the_saves(host, aria, damage):
    host.tap("effect", damage=damage, dc=15, ability="wis", targets=1)
    assert (host.rolls[-1]["roll"], host.room.fight.hits) == ("DC 15 Wis save", ())


def test_a_target_that_has_gone_is_passed_over(host, aria):
    host.tap("add", foes="Ogre")
    host.tap("effect", damage="10", dc=99, targets=[1, 2])
    host.change("drop", "Ogre")
    assert "10 to" not in words(host.get())
    host.apply()
    assert lost(host, "Aria") == 10


# Creatures' buttons


def roll_every_button(host, name):
    """As the page sends them. Each must make a roll."""
    before, moves = len(host.rolls), host.moves(name)
    for number, move in enumerate(moves):
        if move.effect:
            host.change("effect", name, targets=1, **vars(move.effect))
        else:
            host.change("move", name, move=number, target=1)
    assert len(host.rolls) - before == len(moves)
    assert host.get(open=host.id_of(name)).status_code == 200


def test_a_sample_of_the_bestiary_can_roll_every_button(host, aria):
    for creature in list(bestiary.everyone())[::80]:
        host.tap("add", foes=creature.name)
        roll_every_button(host, creature.name)


def test_a_pathfinder_block(host, aria):
    host.tap("add", foes=PATHFINDER)
    roll_every_button(host, "Marsh Lurker")
    assert attack(host, "Marsh Lurker", "Jaws", "Aria", 14)["verdict"] == "Critical"  # 10 over
    assert Effect("4d6 acid", 19, "Dex", "half") in [m.effect for m in host.moves("Marsh Lurker")]
    with dice_showing(10):
        host.change("move", "Marsh Lurker", save="Con")
    assert host.rolls[-1]["total"] == 22


def test_an_old_school_block(host, aria):
    host.tap("add", foes=OLD_SCHOOL)
    roll_every_button(host, "Bog Ghoul")
    assert (host.fighter("Bog Ghoul").ac, host.fighter("Bog Ghoul").hp) == (13, 9)
    assert attack(host, "Bog Ghoul", "Multiattack", "Aria", 15)["verdict"] == "3 of 3 hit"


# Sheets


def test_a_typed_sheet_gives_a_character_its_figures_and_buttons(host, aria):
    assert (host.fighter("Aria").ac, host.fighter("Aria").hp) == (16, 38)
    assert {move.name: move.effect for move in host.moves("Aria")} == {
        "Mace": None,
        "Fireball": Effect("8d6 fire", 15, "Dex", "half"),
        "Hold Person": Effect("", 15, "Wis", "half"),
    }
    roll_every_button(aria, "Aria")


def test_so_does_the_short_form(host):
    sam = host.guest("Sam")
    choices = {"name": "Vex", "level": 5, "STR": 16, "DEX": 14, "CON": 16, "ac": 18}
    sam.tap("sheet", sheet=sam.client.post("/sheet/dnd/", choices | {"weapons": "Greatsword"}).url)
    host.tap("add", foes="Ogre")
    assert (host.fighter("Vex").ac, host.fighter("Vex").hp) == (18, 49)
    assert attack(sam, "Vex", "Greatsword", "Ogre", 10)["verdict"] == "2 of 2 hit"
    with dice_showing(10):
        sam.change("initiative", "Vex")
        sam.change("move", "Vex", save="Con")
    assert (host.fighter("Vex").initiative, host.rolls[-1]["total"]) == (12, 16)
    assert host.fight["win"] > 0.5


def test_a_sheet_with_no_figures_waits_for_three_fields(host):
    sam = host.guest("Sam")
    sam.use_sheet("Bow: +5 to hit, 1d8+3")
    assert host.creatures == {}
    sam.tap("character", ac=12, hp=9, bonus=3)
    assert [move.name for move in host.moves("Aria")] == ["Bow"]


def test_initiative_on_a_sheets_own_page_places_its_character_once_a_fight(host, aria):
    buttons = aria.client.get(aria.sheet + "data.json").json()["buttons"]
    picks = {button["label"]: button["id"] for button in buttons}

    def after(label, face, **fields):
        with dice_showing(face):
            aria.client.post(aria.sheet + "roll/", {"pick": picks[label], **fields})
        return host.fighter("Aria").initiative

    host.tap("add", foes="Wolf")
    assert after("Dex save", 10) is None
    assert after("Initiative", 10, hidden="on") is None
    assert after("Initiative", 10) == 14
    host.tap("next")
    assert after("Initiative", 18) == 14
    host.tap("end")
    assert after("Initiative", 18) == 22


def test_a_monster_can_attack_before_anyone_else_is_in_the_fight(host):
    host.tap("add", foes="Ogre")
    assert words(host.get()).count("Greatclub +6") == 1
    assert "get a target once a player is in the fight" in words(host.get())
    host.change("move", "Ogre", move=0)
    assert host.rolls[-1]["label"] == "Ogre: Greatclub"
    host.tap("add", party="Bram: AC 15, HP 27")
    assert "get a target" not in words(host.get(open=host.id_of("Ogre")))


@pytest.mark.parametrize(("block", "is_said"), [(PATHFINDER, False), (OLD_SCHOOL, True)])
def test_only_a_creature_that_takes_up_dnds_rules_says_so(host, block, is_said):
    host.tap("add", foes=block)
    assert ("D&D’s rules are used" in words(host.get())) == is_said
