"""Sides as DMs and players type them."""

import pytest

from calculators.readers.sides import read_side
from calculators.readers.text import Unreadable

from .test_sides import only, roster

CLAWS_AND_BITE = "Claw +6, 2d6+3\nBite +6, 1d8+3"


@pytest.mark.parametrize(
    "attacks",
    [
        f"\nMultiattack: 2 claws and a bite\n{CLAWS_AND_BITE}",
        f"\nMultiattack. 2 claws and a bite\n{CLAWS_AND_BITE}",
        f"\nMultiattack: two claws, one bite\n{CLAWS_AND_BITE}\nSpit +6 1d4",
        f"\n{CLAWS_AND_BITE}\nMakes three attacks: two with its claws and one with its bite.",
        ", 2 claws +6 (2d6+3), bite +6 (1d8+3)",
        ", 2 claws +6 2d6+3 and a bite +6 1d8+3",
        "\nClaw (x2) +6 2d6+3\nBite +6 1d8+3",
    ],
)
def test_two_claws_and_a_bite(attacks):
    member = only(f"Bog Hag\nAC 15\nHP 60{attacks}")
    assert (member.turn, member.left_out) == ("2x +6 2d6+3, +6 1d8+3", [])


@pytest.mark.parametrize(
    "text",
    [
        "Hag AC 15 HP 60, attacks twice, +6 2d6+3",
        "Hag AC 15 HP 60, +6 2d6+3, attacks twice",
        "Hag AC 15 HP 60 +6 to hit 2d6+3 dmg twice per turn",
        "Hag\nAC: 15\nHP: 60\nAttacks: 2\nTo hit: +6\nDamage: 2d6+3",
        "Hag\nAC 15\nHP 60\nMakes two slam attacks.\nSlam: +6 to hit, 2d6+3",
    ],
)
def test_one_attack_twice(text):
    member = only(text)
    assert (member.turn, member.left_out) == ("2x +6 2d6+3", [])


@pytest.mark.parametrize(
    "words", ["Multiattack: 2 claws or a bite", "Multiattack: 2 claws and a tail", "attacks twice"]
)
def test_a_doubtful_routine_is_named(words):
    member = only(f"Hag AC 15 HP 60, {words}, Claw +6 2d6+3, Bite +6 1d8+3")
    assert (member.turn, member.left_out) == ("+6 2d6+3, +6 1d8+3", [words])


def test_bonuses_between_slashes():
    assert only("Bo AC 18 HP 44 +7/+2 1d8+4").turn == "+7 1d8+4, +2 1d8+4"
    assert only("Bo AC 18 HP 44 +8/+6 1d8+5/2d6+5").turn == "+8 1d8+5, +6 2d6+5"


@pytest.mark.parametrize(
    ("attack", "left_out"),
    [
        ("+7 1d6+4 plus 3d6 sneak attack", []),
        ("+7 1d6+4 + 1d6 (hunter’s mark)", []),
        ("+7 1d6+4 sneak attack", ["sneak attack"]),
        ("2x +7 1d6+4 + 3d6 sneak", ["The limit on sneak: it is added to every hit"]),
        ("+7 1d8+4 + 2d8 smite", ["The limit on smite: it is added to every hit"]),
    ],
)
def test_dice_that_are_counted_are_not_left_out(attack, left_out):
    assert only(f"Mira AC 15 HP 33 {attack}").left_out == left_out


def test_a_bow_and_a_sword_in_one_turn_get_a_notice():
    line = "Ash: AC 15, HP 44, longbow +9 1d8+4{} shortsword +7 1d6+4"
    assert "every weapon" in read_side(line.format(",")).notices[0]
    assert read_side(line.format(" or")).notices == []


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("level 5 paladin, level 5 bard", "“Paladin: AC 18, HP 44, 2x"),
        ("fighter, wizard, cleric, rogue", "“Fighter: AC 18"),
        ("5th-level druid", "“Druid: AC 18"),
        ("4 lvl 5 characters", "leave the party empty"),
        ("1d4+1 ghouls", "with a number"),
        ("an ogre and 2d6 goblins", "with a number"),
        ("3-4 zombies", "with a number"),
        ("a few wolves", "with a number"),
        ("a pack of wolves", "with a number"),
        ("2 wolves and an ogre with 90 hp", "a line of its own"),
        ("two ogres (one with 30 hp)", "a line of its own"),
    ],
)
def test_a_refusal_says_what_to_write(text, advice):
    with pytest.raises(Unreadable, match=advice):
        read_side(text)


@pytest.mark.parametrize("text", ["ogre with 90 hp", "2 ogres w/ 90 hp each", "Ogre at 90 hp"])
def test_a_creature_with_other_hit_points(text):
    member = only(text)
    assert (member.combatant.ac, member.combatant.hp, member.left_out) == (11, 90, [])


@pytest.mark.parametrize(
    ("text", "creatures"),
    [
        ("a bugbear and their pet worg", [(1, "Bugbear Warrior"), (1, "Worg")]),
        ("an ogre and his 2 pet worgs", [(1, "Ogre"), (2, "Worg")]),
        ("a pack of 5 wolves led by a dire wolf", [(5, "Wolf"), (1, "Dire Wolf")]),
    ],
)
def test_creatures_in_a_sentence(text, creatures):
    assert roster(text) == creatures
    side = read_side(text)
    for index, (_, name) in enumerate(creatures):
        for count in (1, 3):
            assert roster(side.with_count(index, count))[index] == (count, name)
        assert roster(side.with_count(index, 0)) == [creatures[1 - index]]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Goblin Warrior", "Part of Scimitar: 1d4 slashing extra with Advantage"),
        ("Wolf", "Part of Bite: Prone"),
        ("Roper", "Part of Multiattack: 2 Tentacles and Reel too"),
    ],
)
def test_a_counted_attack_is_left_out_only_in_part(name, words):
    assert words in only(name).left_out
