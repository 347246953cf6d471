"""What `worst` measures. N is the size that it searches for."""

from urllib.parse import urlencode

ROLLS = [
    *(
        "Nd20",
        "Nd100",
        "Nd2",
        "10dN",
        "1dN",
        "Nd6ro1",
        "Nd6!",
        "Nd20!!>=3cs>=40",
        "Nd6ro1!",
        "Nd6+Nd8+Nd10",
        "1dN!>9",
    ),
    *(
        "Nd100kh50",
        "100dNkh50",
        "Nd6dl1",
        "Nd10!!kh5",
        "Nd6dh9dl9",
        "Nd6!>=4dl1",
        "Nd6kh9ro1kl5",
        "{Nd6+Nd8+Nd10}dl1",
    ),
    *(
        "1dN*1dN",
        "Nd6*Nd6",
        "floor(1dN/1d300)",
        "(Nd6)d6",
        "(1dN)d6kh3",
        "Nd{1,1000,999999}",
        "Nd6adv adv",
        "Nd6>Nd7",
    ),
    "max(Nd6,Nd8)",
]
RULES = [
    "a = 1dN; b = 1dN; c = 1dN; a * b * c + a + b + c",
    "a = 1d99; t = a + Nd100; A: t > 9 and t > a; B: t > 5",
    *("set(Nd10)", "set(Nd1000)", "run(Nd100)", "run(NdN)", "sets(Nd6, 2)", "sets(6dN, 2)"),
    *("p = Nd10; set(p) + run(p)", "p = Nd6; p + count(p, 6)", "p = Nd6; p + set(p)"),
    *("p = Nd9; count(p, 1) * count(p, 2) + count(p, 3)", "count(Nd6, 6)", "count(9dN, >4)"),
    *("nth(Nd99, 9)", "p = 9dN; highest(p, 3) - lowest(p, 3)", "set(Nd6!)", "set(Nd6kh9ro1)"),
    *(
        "a = 1dN; b = 1dN; a * b + a + b",
        "a = 1dN; if a > 9 then (a)d6 else a",
        "a = 1dN; a + a + 9d99",
    ),
    *(
        "run({Nd4+Nd6+Nd8+Nd10})",
        "a = Nd6; b = Nd6; set({a+b}) + set(a)",
        "t = 1dN; count(9dN, >t)",
    ),
    *("p = Nd10; count(p, highest(p))", "set(N of (9d9))"),
    *("a = Nd6; b = Nd6; a * b + a + b", "a = 1dN; b = 1dN; c = 1dN; (a * b + c) % 9 + a + b + c"),
    *("p = 20dN; set(p) + run(p)", "p = Nd6; nth(p, 1) + nth(p, 2) * nth(p, 5)"),
    *("a = Nd6; b = Nd6; highest(a without b)", "p = Nd6; given count(p, 1) > 1; highest(p, 3)"),
    *("t = 0; repeat t += 1d6 until t > N; passes", "t = 0; repeat t += 1dN until t > 999; t"),
    *("repeat r = 1dN until r = 1; passes", "t = 0; repeat r = 1dN, t += r until r = 1; t"),
    "x = 0; repeat x = (x + 1d20) % N until x = 0; x",
    "a = 0; b = 0; repeat a += 1d3, b += 1d3 until a > N or b > N; a - b",
    "p = 0d6; repeat p = p + 1dN until set(p) = 2; passes",
    "s = 1dN; repeat r = 1dN until r >= s; passes",
]
FAMILIES = [
    "/check/?game=savage-worlds&bonus=Nd100",
    *(f"/average/?{urlencode({'roll': roll, 'target': 99})}" for roll in ROLLS),
    "/average/?" + "&".join(f"roll=Nd{sides}" for sides in range(6, 12)),
    "/average/?" + "&".join(["roll=1dN"] * 6),
    "/average/?roll=Nd10kh20&sweep=3&sweep_to=30",
    "/attack/?damage=Nd6&attacks=20&once=3d6&hp=10000&b_crit=19",
    "/attack/?damage=Nd6!&attacks=4&hp=300&bonus=Nd4",
    "/check/?game=daggerheart&advantage=advantage&bonus=Nd6",
    "/check/?game=savage-worlds&bonus=1dN",
    "/attack/?bonus=Nd6&ac=100&attacks=20",
    "/attack/?damage=Nd12&attacks=9&mastery=vex&damage2=1d6&mastery2=topple&once=1d6&hp=10000",
    "/attack/?damage=Nd2&savage=on&crit_attack=on&once=1d2&once_on=crit&b_luck=on&c_crit=2&d_crit=9&"
    + "&".join(
        f"damage{n}=1d2&attacks{n}=20&mastery{n}={'vex' if n % 2 else 'topple'}"
        for n in range(2, 7)
    ),
    *(f"/rule/?{urlencode({'rule': rule})}" for rule in RULES),
    "/attack/save/?damage=Nd20&hp=10000",
    "/fight/?level=20&characters=6&foes=N+adult+red+dragons",
    "/fight/?level=20&characters=10&foes=x:+ac+19,+hp+N,+3x+%2B14+4d12%2B8",
    "/fight/?party=a:+ac+40,+hp+N,+%2B0+1d2&foes=b:+ac+40,+hp+N,+%2B0+1d2",
    "/fight/?party=a+x60:+ac+15,+hp+N,+%2B4+1d6&foes=b+x60:+ac+15,+hp+N,+%2B4+1d6",
    "/fight/?party=a:+ac+15,+hp+900,+20x+%2B4+Nd20&foes=b:+ac+15,+hp+900,+20x+%2B4+Nd20",
]
TALLIES = {
    "100 rolls of one face of a d120": "/fair/?sides=120&counts=1:100",
    "a million rolls of a d120": "/fair/?sides=120&counts=" + "8333+" * 120,
    "6,000 rolls and 900 taps": "/fair/?rolls=" + "1+" * 6000 + "&tap=rolls+undo" * 900,
}
PIG = [
    "/pig/?variant=snake-eyes&target=200&opponent_hold=5&hold=60",
    "/pig/?variant=snake-eyes&target=200&opponent_hold=200&hold=100",
    "/pig/?variant=big-pig&target=200&opponent_plays=optimal",
    "/pig/strategies/?variant=snake-eyes&target=200",
    "/pig/strategies/?variant=big-pig&target=200",
]
TABLES = {
    "2,000 full rows": "".join(f"{n} {'word ' * 48}\n" for n in range(1, 2001)),
    "2,000 overlaps": "d10000\n"
    + "".join(f"{n}-{10000 - n}\t{'see a ' * 35}\n" for n in range(1, 2000))
    + "# b\n1 x",
    "20,000 wrapped lines": "".join(f"{n} a\n" * (1 if n < 100 else 19_000) for n in range(1, 101)),
    "100,000 cells": "".join(f"{n}{',ab' * 49}\n" for n in range(1, 2001)),
    "50 linked d10000": "".join(
        f"# t{t}\nd10000\n" + "".join(f"{n}\t[t{t + 1}]\n" for n in range(1, 80, 2))
        for t in range(50)
    ),
    "# and spaces": "#" + " " * 490_000 + "x\n1 a",
    "arrows": "1-6 " + "->" * 240_000,
    "arrows on every row": "".join(f"{n} {'->a ' * 8}\n" for n in range(1, 2000)) + "# b\n1 x",
    "dice on every row": "".join(f"{n} {'d6 ' * 22}\n" for n in range(1, 2001)),
    "Markdown marks": "|d|a|\n|-|-|\n" + "".join(f"|{n}|{'*a ' * 40}|\n" for n in range(1, 2001)),
    "Markdown brackets": "|d|a|\n|-|-|\n" + "".join(f"|{n}|{'[' * 200}|\n" for n in range(1, 2001)),
    "HTML cells": "<table>" + "".join(f"<tr><td>{n}{'<td>a' * 45}" for n in range(1, 2001)),
    "one long line": "1-6 " + '"[d6 roll on ' * 38_000,
}
ROOM_FIGHTS = {
    "60 dragons and champions": ("a x10: AC 20, HP 900, 4x +14 4d12+8", "50 adult red dragons"),
    "60 kinds of creature": tuple(
        "\n".join(f"{side}{n}: AC 15, HP {20 + n}, +4 1d6+{n}" for n in range(30)) for side in "ab"
    ),
    "a long duel": ("a: AC 15, HP 900, 20x +4 9d20", "b: AC 15, HP 900, 20x +4 9d20"),
}
ROOM_ROLLS = {"1d20+5": 250, "100d100": 100, "1000d100": 15}  # and the presses that make 20 each
