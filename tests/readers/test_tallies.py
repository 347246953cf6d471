import pytest

from calculators.readers.tallies import read_counts, read_rolls
from calculators.readers.text import Unreadable


@pytest.mark.parametrize(
    "text",
    [
        *(between.join("4126") for between in (" ", ",", ", ", ";", "\t", "\r\n", "\r", "/", "-")),
        *("[4, 1, 2, 6]", "4, 1, 2 and 6.", '"4","1","2","6"', "4.0 1.0 2.0 6.0", "４，１、2\xa06"),
        *("Roll\n4\n1\n\n2\n6\n", "Result\t4\t1\t2\t6", "My d6: 4 1 2 6", "rolled 4, 1, 2, 6"),
        *("Die 1,4,1,2,6".replace(",", "\t"), "Red\tBlue\n4\t1\n2\t6", "- 4\n- 1\n- 2\n- 6"),
        *("| Roll |\n|---|\n| 4 |\n| 1 |\n| 2 |\n| 6 |", "\ufeff04 01 02 06", "rolls 4 1 2 6"),
    ],
)
def test_rolls_in_any_layout(text):
    assert read_rolls(text, 6).numbers == [4, 1, 2, 6]


@pytest.mark.parametrize(
    "text",
    [
        *("12 0 9 1024", "12,0,9,1024", "Count\n12\n0\n9\n1,024", "12 0 9 1,024"),
        *("1: 12\n2: 0\n3: 9\n4: 1,024", "4=1024, 1=12, 3=9", "1 - 12\n2 - 0\n3 - 9\n4 - 1024"),
        "Face,Count\n1,12\n2,0\n3,9\n4,1024",
        "Face\tCount\n4\t1024\n3\t9\n2\t0\n1\t12",
        "Face\t1\t2\t3\t4\nCount\t12\t0\t9\t1024",
        "| Face | Count |\n|--:|--:|\n| 1 | 12 |\n| 2 | 0 |\n| 3 | 9 |\n| 4 | 1024 |",
    ],
)
def test_counts_in_any_layout(text):
    assert read_counts(text, 4).numbers == [12, 0, 9, 1024]


def test_zero_is_the_highest_face_of_percentile_dice():
    assert read_rolls("0 9 10", 10).numbers == [10, 9, 10]
    assert read_rolls("00 07 100", 100).numbers == [100, 7, 100]
    assert read_counts("0: 3, 1: 2", 10).numbers == [2, *[0] * 8, 3]


def test_the_heading_is_handed_back():
    assert read_rolls("Die 2\n5\n6", 6) == ([5, 6], "Die 2")


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_rolls, "1 2 7", "no 7"),
        (read_rolls, "1 0", "no 0"),
        (read_rolls, "126", "a space between"),
        *((read_rolls, f"1 {word} 2", word) for word in ("-3", "2.5", "1-6", "3x5", "six", "²")),
        (read_rolls, "9" * 5000, "whole numbers"),
        (read_rolls, "four five", "in digits"),
        (read_rolls, "d8\n1\n2", "says d8"),
        (read_rolls, "1: 3\n2: 5", "under Counts"),
        (read_rolls, "Roll,Face\n1,3\n2,5\n3,5", "numbered list"),
        (read_rolls, "1. 3\n2. 5\n3. 5", "numbered list"),
        (read_rolls, "1 2 3 4 5 6\n2 3 4 3 2 5", "under Counts"),
        (read_counts, "100,110,120", "needs 6 counts, and this has 3"),
        (read_counts, "1 4\n2 5\n3 6", "3 lines of a face and its count"),
        (read_counts, "1: 4\n1: 5", "Face 1 has two"),
        (read_counts, "1: 4\n7: 5", "no 7"),
        (read_counts, "1: 4 5 6", "every count its face"),
        (read_counts, "1\n2\n3\n4\n5\nTotal 15", "Total"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused_with_its_cause(reader, text, cause):
    with pytest.raises(Unreadable, match=cause):
        reader(text, 6)
