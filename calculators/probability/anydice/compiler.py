"""Statements as closures, and a whole program run. Each gives its function's result, or None."""

import re
from functools import partial
from typing import NamedTuple

from ..budget import TooCostly, spend
from ..distribution import constant
from . import advice, dice, prices, tree
from .calls import Function, Library
from .dice import EMPTY, Dice, Refusal, Value
from .expressions import Expressions
from .falls import Body
from .machine import Machine, Output
from .parser import parse
from .scanner import LONGEST_PROGRAM, ProgramError, Span

MOST_OUTPUTS = 3000
LONGEST_LABEL = 300
IN_A_LABEL = re.compile(r"\[([A-Z_]+)\]")
ORDERS: dict[object, bool] = {"highest first": True, "lowest first": False}
NO_OUTPUT = "There is nothing to show. Add a line such as output 3d6."


class Printout(NamedTuple):
    outputs: list[Output]
    notices: list[str]
    stopped: ProgramError | None  # where the work ran out. The outputs before that are whole


def run(program: str) -> Printout:
    """Raises ProgramError for a mistake. The work budget bounds its time and its memory."""
    spend(prices.CHARACTER * min(len(program), LONGEST_PROGRAM))
    machine = Machine()
    whole = Compiler(machine).block(parse(program))
    stopped = None
    try:
        whole.execute()
    except TooCostly:
        stopped = ProgramError(_too_much(machine.label), machine.place)
    except Refusal as error:
        raise ProgramError(str(error), machine.place) from None
    if not machine.outputs and not stopped:
        raise ProgramError(NO_OUTPUT, (len(program.rstrip()), len(program.rstrip())))
    return Printout(machine.outputs, list(machine.notices.values()), stopped)


def _too_much(label: str | None) -> str:
    what = "This" if label is None else f"“{label[:60]}”"
    return f"{what} is too much work to do exactly. Try fewer dice, sides or steps."


class Code(NamedTuple):
    """A statement or a block, compiled."""

    execute: Body
    price: float
    frames: int


class Compiler:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.library = machine, Library(machine)
        self.value = Expressions(self.library).compile
        self.is_in_a_function = False

    def block(self, statements: tree.Block) -> Code:
        """It pays for its own statements before it starts."""
        machine, codes = self.machine, list(map(self._statement, statements))
        price = prices.BLOCK + sum(code.price for code in codes)
        frames = 1 + max((code.frames for code in codes), default=0)
        executes = [code.execute for code in codes]

        def block() -> Value | None:
            machine.credit -= price  # as `pay` does, without the call
            if machine.credit < 0:
                machine.top_up()
            for execute in executes:
                result = execute()
                if result is not None:
                    return result
            return None

        return Code(block, 0, frames)

    def _statement(self, statement: tree.Statement) -> Code:
        match statement:
            case tree.Return():
                evaluate, price, frames, _ = self.value(statement.value)
                return Code(evaluate, price, frames)
            case tree.Assignment():
                return self._placed(self._assignment(statement), statement.span)
            case tree.If():
                return self._placed(self._condition(statement), statement.branches[0].span)
            case tree.Loop():
                return self._placed(self._loop(statement), statement.span)
            case tree.Show():
                return self._placed(self._output(statement), statement.span)
            case tree.Setting():
                return self._placed(self._setting(statement), statement.span)
            case tree.Definition():
                return self._definition(statement)

    def _placed(self, code: Code, span: Span) -> Code:
        """Outside a function, it notes its place in case the work runs out."""
        if self.is_in_a_function:
            return code
        machine, execute = self.machine, code.execute

        def placed() -> None:
            machine.place, machine.label = span, None
            execute()

        return Code(placed, code.price + 2 * prices.NODE, code.frames + 1)

    def _assignment(self, statement: tree.Assignment) -> Code:
        variables, name = self.machine.variables, statement.name
        evaluate, price, frames, _ = self.value(statement.value)

        def assign() -> None:
            variables[name] = evaluate()

        return Code(assign, price + prices.NODE, frames + 1)

    def _condition(self, statement: tree.If) -> Code:
        tests = [self.value(branch.test) for branch in statement.branches]
        blocks = [self.block(branch.block) for branch in statement.branches]
        last = self.block(statement.otherwise)
        otherwise = last.execute if statement.otherwise else None
        branches = [
            (test.evaluate, block.execute, branch.span)
            for test, block, branch in zip(tests, blocks, statement.branches, strict=True)
        ]

        def choose() -> Value | None:
            for test, block, span in branches:
                holds = test()
                if type(holds) is not int:
                    raise _not_a_test(dice.clear(holds), span)
                if holds:
                    return block()
            return otherwise() if otherwise else None

        price = sum(test.price + 1.5 * prices.NODE for test in tests)
        frames = [test.frames for test in tests] + [block.frames for block in [*blocks, last]]
        return Code(choose, price, 1 + max(frames))

    def _loop(self, statement: tree.Loop) -> Code:
        variables, name = self.machine.variables, statement.name
        over, inner = self.value(statement.over), self.block(statement.block)
        evaluate, block = over.evaluate, inner.execute

        def loop() -> Value | None:
            numbers = dice.clear(evaluate())
            if not isinstance(numbers, tuple):
                message = "A loop goes over a sequence, such as {1..6}."
                raise ProgramError(message, statement.span)
            for number in numbers:
                variables[name] = number
                result = block()
                if result is not None:
                    return result
            return None

        return Code(loop, over.price + 2 * prices.NODE, 1 + max(over.frames, inner.frames))

    def _definition(self, statement: tree.Definition) -> Code:
        self.is_in_a_function = True
        body = self.block(statement.block)
        self.is_in_a_function = False
        function = Function(self.library, statement, body.execute, body.frames)
        return Code(lambda: self.library.define(function), prices.CALL, 1)

    def _output(self, statement: tree.Show) -> Code:
        machine, value = self.machine, self.value(statement.value)

        def show() -> None:
            if len(machine.outputs) >= MOST_OUTPUTS:
                raise Refusal(f"A program can have {MOST_OUTPUTS:,} outputs at most.")
            machine.label = self._label(statement)
            shown = value.evaluate()
            pool = Dice(constant(shown)) if isinstance(shown, int) else dice.die_of(shown)
            odds = None if pool is EMPTY else pool.total
            machine.pay(prices.listing(len(odds), odds.bits) if odds else prices.OUTPUT)
            machine.outputs.append(Output(machine.label, odds))

        return Code(show, value.price + len(statement.name or ""), value.frames + 1)

    def _label(self, statement: tree.Show) -> str:
        variables = self.machine.variables

        def named(found: re.Match[str]) -> str:
            if found[1] not in variables:
                raise Refusal(advice.on_a_variable(found[1], variables, statement.span).message)
            return _in_words(variables[found[1]])

        if statement.name is None:
            return f"output {len(self.machine.outputs) + 1}"
        return IN_A_LABEL.sub(named, statement.name)[:LONGEST_LABEL]

    def _setting(self, statement: tree.Setting) -> Code:
        if isinstance(statement.value, str):
            return Code(partial(self._set, statement.name, statement.value), prices.CALL, 1)
        evaluate, price, frames, _ = self.value(statement.value)
        return Code(lambda: self._set(statement.name, evaluate()), price + prices.CALL, frames + 1)

    def _set(self, name: str, value: Value | str) -> None:
        machine = self.machine
        if name == "position order":
            if value not in ORDERS:
                raise Refusal('“position order” is "highest first" or "lowest first".')
            machine.is_highest_first = ORDERS[value]
        elif name not in ("explode depth", "maximum function depth"):
            raise Refusal(
                "The settings are “explode depth”, “maximum function depth” and “position order”."
            )
        elif not isinstance(value, int) or value < 1:
            raise Refusal(f"“{name}” is a number from 1 up.")
        elif name == "explode depth":
            machine.explosions = value
        else:
            machine.deepest = value
        self.library.forget()


def _not_a_test(value: Value, span: Span) -> ProgramError:
    if isinstance(value, tuple):
        return ProgramError("“if” needs a number, but this is a sequence.", span)
    message = (
        "“if” needs a number, but this is dice. Test them in a function, whose parameter is "
        "written ROLL:n for their total, or ROLL:s for each die."
    )
    return ProgramError(message, span)


def _in_words(value: Value) -> str:
    if value is EMPTY:
        return "d{}"
    if isinstance(value, Dice):
        die = value.die
        is_plain = die.out_of == len(die) == die.totals[-1] and die.totals[0] == 1
        return f"{value.count if value.count > 1 else ''}d{len(die) if is_plain else '{?}'}"
    if isinstance(value, tuple):
        return "{?}" if value else "{}"
    return str(value)
