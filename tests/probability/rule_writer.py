"""Seeded random rules, small enough to roll every way."""

from random import Random

TERMS = [
    *("2d3", "3d2", "2d4", "3d3kh2", "3d3dl1kl1", "2d3ro1", "2d{1,1,3}", "2dF", "2d2xo", "0d4"),
    *("{1d2+1d3}", "{1d2+2d3}dh1", "3d3p1", "2d3kh1ro1", "(1d2)d3", "{1d2,1d2+1}", "2d3min2"),
]


class Writer:
    """Random rules, which use their names often and anywhere."""

    def __init__(self, seed):
        self.pick = Random(seed).choice
        self.pools, self.numbers = [], []

    def pool(self, depth):
        choices = [lambda: self.pick(self.pools or TERMS)] * 6 + [lambda: self.pick(TERMS)]
        if depth:
            choices += [
                lambda: f"only({self.pool(depth - 1)}, {self.among(depth - 1)})",
                lambda: f"{{{self.pool(depth - 1)} + {self.pool(0)}}}",
                lambda: f"(abs({self.number(depth - 1)}) % 3)d2",
                lambda: f"({self.pool(depth - 1)} without {self.pool(depth - 1)})",
                lambda: f"2d(1 + abs({self.number(depth - 1)}) % 3)",
                lambda: f"2 of ({self.number(depth - 1)})",
            ]
        return self.pick(choices)()

    def among(self, depth):
        forms = [">={}", "<{}", "{}", "2..{}", "{{1, {}}}", "not {}", "not {{odd, {}}}", "even"]
        forms += ["1 or {}", "not 3 or {}", "<2 or >{}", ">1 and <{}"]
        return self.pick(forms).format(f"({self.number(depth)})")

    def number(self, depth):
        if not depth:
            return self.pick(["1", "2", "3", "2", "1d2", *self.numbers * 3, *self.pools])
        inner = depth - 1
        return self.pick(
            [
                lambda: (
                    f"{self.pick(['count', 'highest', 'lowest', 'set', 'run'])}({self.pool(inner)})"
                ),
                lambda: f"{self.pick(['set', 'run'])}({self.pool(inner)})",
                lambda: (
                    f"{self.pick(['highest', 'lowest', 'nth', 'sets'])}({self.pool(inner)}, "
                    f"{self.number(inner)})"
                ),
                lambda: f"count({self.pool(inner)}, {self.among(inner)})",
                lambda: f"({self.number(inner)} {self.pick('+-*+')} {self.number(inner)})",
                lambda: f"({self.number(inner)} + 9 * {self.number(depth)})",
                lambda: f"{self.pick(['max', 'min'])}({self.number(inner)}, {self.number(inner)})",
                lambda: f"ceil({self.number(inner)} / 2 + {self.number(inner)} / 3)",
                lambda: f"({self.condition(inner)})",
                lambda: (
                    f"(if {self.condition(inner)} then {self.number(inner)} else "
                    f"{self.number(inner)})"
                ),
            ]
        )()

    def condition(self, depth):
        test = f"({self.number(depth)}) {self.pick(['>=', '>', '=', '<', '<='])} {self.number(0)}"
        return self.pick(
            [
                lambda: test,
                lambda: f"not {test}",
                lambda: f"{test} {self.pick(['or', 'and', 'or not'])} {self.number(0)}",
                lambda: f"{self.number(0)} {self.pick(['or', 'and'])} {test}",
                lambda: (
                    f"{test} {self.pick(['and', 'or'])} {self.number(depth)} in {self.among(0)}"
                ),
            ]
        )()

    def rule(self):
        lines = []
        for name in self.pick(["p", "pq", "pm", "pqm", "mp", "pmq"]):
            is_a_pool = name != "m"
            lines.append(f"{name} = {self.pool(1) if is_a_pool else self.number(1)}")
            (self.pools if is_a_pool else self.numbers).append(name)
        return "; ".join([*lines, f"{self.number(2)} + 20 * {self.number(self.pick([1, 2]))}"])


class LoopWriter(Writer):
    """With loops that stop by their second pass, so that they can be rolled every way."""

    def step(self, depth=1):
        name = self.pick("pqmk")
        is_a_pool = name in "pq"
        line = f"{name} = {self.pool(depth) if is_a_pool else self.number(depth)}"
        known = self.pools if is_a_pool else self.numbers
        if name not in known:
            known.append(name)
        return line

    def loop(self):
        steps = ", ".join(self.step() for _ in range(self.pick([1, 1, 2])))
        self.numbers.append("passes")
        if self.pick([0, 1]):
            return f"repeat {steps} until passes = 2 or ({self.condition(1)})"
        counter = f"n{len(self.numbers)}"
        test = f"{counter} = 2 or ({self.condition(0)})"
        return f"{counter} = 0; repeat {steps}, {counter} += 1 until {test}"

    def rule(self):
        lines = [self.step(depth=0)]
        for kind in self.pick(["l", "l", "gl", "lg", "ll", "g", "gg"]):
            lines.append(self.loop() if kind == "l" else f"given {self.condition(1)}")
        return "; ".join([*lines, f"{self.number(1)} + 20 * {self.number(self.pick([0, 1]))}"])
