"""Writes programs in AnyDice's language at random, sound or spoiled."""

import re

# A variable's name says what it usually holds, so that most programs run to their end.
NAMES = {"n": "AB", "s": "ST", "d": "XY", "?": "U"}
START = "A: 2 B: 1 S: {3, 1} T: {2, 2, 4} X: 2d3 Y: d{0, 1, 1} U: 3"
COMPARISONS = ["=", "!=", "<", "<=", ">", ">="]
SIGNS = [*COMPARISONS, *"+-*/&|+-"]
POOLS = ["2d3", "3d3", "2d4", "4d2", "3d{-1, 2, 2, 5}", "2d{1, 3, 3, 4}", "2d(2d2)", "(-3d2)"]

# In a form, <n>, <s>, <d> and <?> are values of a kind, and <N>, <S>, <D> and <U> are variables.
# <k> is a small number, <p> a pool, <c> a comparison, <o> any sign, and <f> a call.
LEAVES = {
    "n": ["<k>", "<N>"],
    "s": ["<S>", "<S>", "{<k>, <k>}", "{<k>..<k>}", "{<k>, <k>, <k>}", "{1, 3}", "{}"],
    "d": ["<p>", "<p>", "<p>", "<D>", "<D>", "d2", "d3", "d{<k>, <k>, <k>}", "d<k>", "d{}"],
}
QUESTIONS = [
    "(<S> <c> <k>)",
    "(<n> <c> <S>)",
    "[count {<k>..<k>, <k>} in <S>]",
    "[count <S> in {<k>, <k>}]",
    "[<S> contains <n>]",
    "(#<S>)",
    "(<k>@<S>)",
    "({<k>, <k>}@[sort <S>])",
    "(<n> <o> <n>)",
    "(<n> * 5 + <n>)",
    "<f>",
]
FORMS = {
    "n": [
        "(<n> <o> <n>)",
        "(<n> <o> <s>)",
        "(<s> <o> <n>)",
        "(<s> <o> <s>)",
        "(<n> + <n> - <k> + <k> - <N> + <n>)",
        "(<n> ^ <k>)",
        "(-<s>)",
        "(!<n>)",
        "(#<?>)",
        "(<n>@<s>)",
        "(<s>@<s>)",
        "(<k>@(<n> * 127))",
        "(<s>@(<n> * 127))",
        "[absolute <n>]",
        "[<s> contains <n>]",
        "[count <s> in <s>]",
        "[count {0..8, 2} in <s>]",
        "[maximum of <?>]",
        "[highest of <n> and <s>]",
        "[lowest of <n> and <n>]",
        "<f>",
        "<f>",
        "<f>",
    ],
    "s": ["{<?>, <?>}", "{<n>..<n>}", "{<?>:<k>, <n>}", "[sort <s>]", "[reverse <s>]", "<f>"],
    "d": [
        "(<d> <o> <?>)",
        "(<?> <o> <d>)",
        "(<d> ^ <k>)",
        "(<k> ^ <d>)",
        "(<?> d <?>)",
        "(d <?>)",
        "(-<d>)",
        "(+<d>)",
        "(!<d>)",
        "(<n>@<d>)",
        "(<s>@<d>)",
        "({<k>, <k>, <k>}@<p>)",
        "[absolute <d>]",
        "[<d> contains <?>]",
        "[count <?> in <d>]",
        "[count <d> in <?>]",
        "[explode <?>]",
        "[highest <?> of <d>]",
        "[lowest <?> of <d>]",
        "[middle <?> of <d>]",
        "[highest of <?> and <d>]",
        "[lowest of <d> and <?>]",
        "[highest <n> of <d> and <?>]",
        "[lowest <n> of <d> and <d>]",
        "[highest <n> of <d> and d2 and <?>]",
        "[lowest <?> of d3 and <d> and 2d2]",
        "[sort <d>]",
        "[reverse <d>]",
        *["<f>"] * 6,
    ],
}
SETTINGS = [
    'set "position order" to "lowest first"',
    'set "position order" to "highest first"',
    'set "explode depth" to 1',
    'set "explode depth" to 3',
    'set "maximum function depth" to 2',
    'set "maximum function depth" to 4',
]


class Writer:
    def __init__(self, random, forms=FORMS):
        self.random, self.forms = random, forms
        self.functions = []  # each one's word, its parameters' kinds and its result's kind

    def fill(self, form, depth):
        return re.sub(r"<([a-zA-Z?])>", lambda hole: self.part(hole[1], depth), form)

    def part(self, hole, depth):
        choice = self.random.choice
        if hole in "NSDU":
            return choice(NAMES["?" if hole == "U" else hole.lower()])
        if hole in "nsd?":
            return self.value(hole, depth)
        small = ["(-1)", *"011222334"]
        return choice({"k": small, "p": POOLS, "c": COMPARISONS, "o": SIGNS}[hole])

    def value(self, kind, depth):
        if kind == "?":
            kind = self.random.choice("nnssddU")
        if kind == "U":
            return "U"
        is_a_leaf = depth <= 0 or self.random.random() < 0.15
        form = self.random.choice((LEAVES if is_a_leaf else self.forms)[kind])
        if form != "<f>":
            return self.fill(form, depth - 1)
        fitting = [each for each in self.functions if kind in ("d", each[2])]
        if not fitting:
            return self.value(kind, depth)
        return self.call(self.random.choice(fitting), depth - 1, are_dice_wanted=kind == "d")

    def call(self, function, depth, are_dice_wanted):
        word, kinds, _ = function
        given = ["d" if are_dice_wanted and self.random.random() < 0.7 else each for each in kinds]
        return f"[{word} {', '.join(f'({self.value(kind, depth)})' for kind in given)}]"

    def statement(self, ending, depth):
        """`ending` is the form of a result or of an output."""
        forms = ["<N>: <n>", "<N>: <N> + <n>", "<S>: <s>", "<D>: <d>", "<U>: <?>"]
        if not depth or self.random.random() < 0.5:
            return self.fill(self.random.choice(forms), 1)
        inner = self.statement(ending, depth - 1)
        forms = [
            f"if <n> {{ {ending} }}",
            f"if <n> {{ {inner} }}",
            f"if <n> {{ {inner} }} else if <n> {{ {ending} }} else {{ <N>: <n> }}",
            f"loop <N> over <s> {{ {inner} if <n> {{ {ending} }} }}",
        ]
        return self.fill(self.random.choice(forms), 1)

    def heading(self, word, kinds):
        names = {kind: self.random.sample(each, len(each)) for kind, each in NAMES.items()}
        parameters = [f"{names[kind].pop() if names[kind] else 'U'}:{kind}" for kind in kinds]
        return f"function: {word} {' '.join(parameters)}"

    def function(self, word, kinds, gives):
        random, ending = self.random, f"result: <{gives}>"
        lines = [self.statement(ending, 2) for _ in range(random.choice([0, 0, 1, 2]))]
        last = self.fill(ending, 2)
        if random.random() < 0.1:
            last = self.fill("if <n> { result: <?> }", 1)
        self.functions.append((word, kinds, gives))
        if random.random() < 0.2:
            again = self.call(self.functions[-1], 0, are_dice_wanted=gives == "d")
            lines.append(f"if LEFT {{ LEFT: LEFT - 1 result: {again} + {self.value(gives, 0)} }}")
        return f"{self.heading(word, kinds)} {{ {' '.join(lines)} {last} }}"

    def setting(self):
        return self.random.choice(SETTINGS) if self.random.random() < 0.4 else ""


def any_values(random):
    writer = Writer(random)
    outputs = [writer.fill("output <d>", depth) for depth in (1, 1, 1, 2)]
    return "\n".join([START, writer.setting(), *outputs, writer.fill("output <?>", 2)])


def any_program(random):
    writer = Writer(random)
    lines = [START, "LEFT: 2", writer.setting()]
    for word in ["one", "two", "three"][: random.randint(1, 3)]:
        kinds = random.choices("nnssd?", k=random.randint(0, 2))
        lines.append(writer.function(word, kinds, random.choice("nnnsd")))
    # The same call is made again, after something that it may depend on has changed.
    output = f"output {writer.call(writer.functions[-1], 0, are_dice_wanted=True)}"
    change = writer.statement("output <?>", 2)
    lines += [output, change, output, writer.setting(), writer.fill("<N>: <k>", 0), output]
    return "\n".join(lines)


def changing_surroundings(random):
    """One call, made many times, whose helper reads variables that change in between."""
    writer = Writer(random)
    lines = [START, "LEFT: 1", writer.function("inner", "", "n")]
    lines.append(writer.fill("function: middle { if <n> { <N>: <k> } result: [inner] }", 1))
    callee = random.choice(["inner", "middle"])
    lines.append(f"function: outer N:n {{ {writer.statement('result: N', 1)} result: [{callee}] }}")
    loop = "loop <N> over {1..3} { <S>: {<N>, <k>} output [outer 1] output [outer d2] }"
    return "\n".join([*lines, writer.fill(loop, 0)])


def questions_about_rolls(random):
    """Functions that seldom want every face of a roll, and so can be run on blurs."""
    writer = Writer(random, FORMS | {"n": QUESTIONS, "s": ["<S>", "<S>", "[sort <S>]", "<f>"]})
    lines = [START, "LEFT: 1", random.choice(SETTINGS[:2])]
    lines.append(writer.function("helper", random.choice(["s", "n", "?", ""]), "n"))
    lines.append(writer.fill("function: inner T:s { result: <n> * 3 + <n> }", 1))
    form = random.choice(
        [
            "function: outer S:s { result: <n> * 7 + <n> } output [outer <p>]",
            "function: outer S:s { if <n> { result: <n> } result: <?> } output [outer <p>]",
            "function: outer S:s { B: B + <n> result: B } output [outer <p>]",
            "function: outer S:s T:s { result: <n> * 7 + <n> } output [outer <p>, 2d3]",
            "function: outer A:n S:s { result: <n> * 7 + <n> } output [outer d3, <p>]",
            "function: outer S:s { result: <n> + [inner 2d3] } output [outer <p>]",
            "function: outer S:s { result: <n> + [inner S] } output [outer <p>]",
        ]
    )
    return "\n".join([*lines, writer.fill(form, 2)])


def deep_calls(random):
    writer = Writer(random)
    lines = [START, "LEFT: 1", f'set "maximum function depth" to {random.randint(3, 9)}']
    lines.append(writer.function("helper", random.choice("nsd"), "n"))
    form = random.choice(
        [
            "function: down N:n { if N < 1 { result: <n> } A: <n> result: [down N - 1] + A }"
            " output [down 4] output [down d3] output A",
            "function: down N:n X:d { if N < 1 { result: X } result: [down N - 1, <d>] + N }"
            " output [down 3, <d>]",
            "function: down N:n { if N < 3 { result: N + <n> } result: 1 + [down d3] }"
            " output [down d3]",
            "function: down N:n { if N < 1 { result: <n> + (S > 1) } result: [down N - 1] }"
            " function: outer S:s { result: (S = 2) + [down 3] } output [outer <p>]",
        ]
    )
    return "\n".join([*lines, writer.fill(form, 1)])


PIECES = [
    *'{}[]():,"\\#@^!-d=<.“”\n',
    *["..", " 0 ", "d{}", "{}", "9" * 9, "9" * 70, " X ", " S ", " if ", " else ", " result: "],
    *[" output ", " named ", " function: ", " loop ", " set ", ' named "[X]" ', "^99", ":99999"],
]


def mutated(random):
    program = random.choice([any_values, any_program, questions_about_rolls, deep_calls])(random)
    for _ in range(random.randint(1, 2)):
        # Half of the changes are to a value, so that the program is still read, and runs.
        if random.random() < 0.5:
            start, end = random.choice(list(re.finditer("[0-9]+", program))).span()
            piece = random.choice(["0", "(-7)", "999", "9" * 9, "9" * 70, "{}", "(d{})", "(9d9)"])
        else:
            start = random.randrange(len(program))
            end, piece = start + random.choice([0, 1, 5]), random.choice(["", *PIECES])
        program = program[:start] + piece + program[end:]
    return program
