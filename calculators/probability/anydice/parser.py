"""Tokens to a tree.

program     statement*
statement   VARIABLE ":" value
            "if" value block ("else" "if" value block)* ("else" block)?
            "loop" VARIABLE "over" value block
            "output" value ("named" STRING)?                       outside a function
            "set" STRING "to" (STRING | value)                     outside a function
            "function" ":" (WORD | VARIABLE (":" kind)?)* block    outside a function
            "result" ":" value                                     inside one
block       "{" statement* "}"
value       operand (sign operand)*, by LEVELS, each from the left
operand     ("d" | "-" | "+" | "!" | "#")* (NUMBER | VARIABLE | "(" value ")" | braces | call)
braces      "{" (value (".." value)? (":" value)?),* "}"
call        "[" (WORD | value)* "]"
"""

from typing import NoReturn

from . import advice, tree
from .scanner import ProgramError, Span, Token, TokenKind, tokens_of
from .tree import SLOT, Block, Expression, Statement

LEVELS = ("& |", "= != < <= > >=", "+ -", "* /", "^", "@", "d")  # the loosest first
LEVEL_OF = {sign: level for level, signs in enumerate(LEVELS) for sign in signs.split()}
UNARY = frozenset("d-+!#")
NOT_IN_A_CALL = TokenKind.END, TokenKind.STRING
DEEPEST = 120  # brackets, blocks and signs, one inside another
MOST_DIGITS = 70
MOST_WORDS = 100  # in a function's name, with its parameters. Each call hashes them


def parse(program: str) -> Block:
    return Parser(program).whole()


class Parser:
    def __init__(self, program: str) -> None:
        self.program = program
        self.ahead = tokens_of(program)[::-1]
        self.next = self.last = self.ahead.pop()
        self.depth = 0
        self.deepest = 0  # of any part of the value that is being read
        self.is_in_a_function = False

    # Tokens

    def advance(self) -> Token:
        self.last = self.next
        if self.ahead:
            self.next = self.ahead.pop()
        return self.last

    def take(self, text: str) -> bool:
        if self.next.text != text:
            return False
        self.advance()
        return True

    def expect(self, text: str, example: str) -> None:
        if not self.take(text):
            self.fail(f"“{text}” is missing here, as in {example}.")

    def expect_a(self, kind: TokenKind, message: str) -> Token:
        if self.next.kind != kind:
            self.fail(message)
        return self.advance()

    def close(self, opening: Token, closing: str) -> None:
        if self.take(closing):
            return
        if self.next.kind == TokenKind.END or self.next.text in advice.KEYWORDS:
            raise ProgramError(
                f"This “{opening.text}” has no “{closing}” to close it.", opening.span
            )
        between = "A comma, a sign" if closing == "}" else "A sign"
        self.fail(f"{between} or “{closing}” is missing before “{self.next.text[:20]}”.")

    def fail(self, message: str) -> NoReturn:
        span = self.last.span if self.next.kind == TokenKind.END else self.next.span
        raise advice.on_a_slip(self.program, self.last, self.next) or ProgramError(message, span)

    def since(self, first: Token) -> Span:
        return first.span[0], self.last.span[1]

    def go_deeper(self) -> None:
        self.depth += 1
        self.reach(self.depth)

    def reach(self, depth: int) -> None:
        if depth > DEEPEST:
            raise ProgramError("There are too many brackets inside one another.", self.next.span)
        self.deepest = max(self.deepest, depth)

    # Statements

    def whole(self) -> Block:
        statements = []
        while self.next.kind != TokenKind.END:
            statements.append(self.statement())
        return tuple(statements)

    def block(self) -> Block:
        opening = self.next
        self.expect("{", "if X > 3 { … }")
        self.go_deeper()
        statements = []
        while self.next.text != "}" and self.next.kind != TokenKind.END:
            if self.is_in_a_function and self.next.text in ("output", "set", "function"):
                message = (
                    f"“{self.next.text}” cannot be inside a function. Is a “}}” missing above?"
                )
                raise ProgramError(message, self.next.span)
            statements.append(self.statement())
        self.close(opening, "}")
        self.depth -= 1
        return tuple(statements)

    def statement(self) -> Statement:
        first = self.next
        if first.kind == TokenKind.VARIABLE and self.ahead[-1].text == ":":
            self.advance()
            self.advance()
            return tree.Assignment(first.text, self.value(), self.since(first))
        if self.take("if"):
            return self.condition()
        if self.take("loop"):
            return self.loop()
        if self.take("output"):
            return self.output(first)
        if self.take("set"):
            return self.setting(first)
        if self.take("function"):
            return self.definition()
        if self.is_in_a_function and self.take("result"):
            self.expect(":", "result: X")
            value = self.value()
            if self.next.text in ("if", "loop", "result") or self.next.kind == TokenKind.VARIABLE:
                self.fail("A “}” or a sign is missing before this, since a result ends its block.")
            return tree.Return(value)
        after = self.ahead[-1] if self.ahead else first
        raise advice.on_a_statement(self.program, self.last, first, after, self.is_in_a_function)

    def condition(self) -> tree.If:
        branches = []
        while True:
            first, test = self.next, self.value()
            span = self.since(first)
            branches.append(tree.Branch(test, self.block(), span))
            if not self.take("else"):
                return tree.If(tuple(branches), ())
            if not self.take("if"):
                return tree.If(tuple(branches), self.block())

    def loop(self) -> tree.Loop:
        example = "loop N over {1..6} { … }"
        name = self.expect_a(
            TokenKind.VARIABLE, f"A loop needs a variable in capitals, as in {example}."
        )
        self.expect("over", example)
        first, over = self.next, self.value()
        span = self.since(first)
        return tree.Loop(name.text, over, self.block(), span)

    def output(self, first: Token) -> tree.Show:
        value, name = self.value(), None
        if self.take("named"):
            message = 'A name goes in quotation marks, as in named "sword".'
            name = self.expect_a(TokenKind.STRING, message).text[1:-1]
        return tree.Show(value, name, self.since(first))

    def setting(self, first: Token) -> tree.Setting:
        example = 'set "explode depth" to 5'
        message = f"A setting goes in quotation marks, as in {example}."
        name = self.expect_a(TokenKind.STRING, message)
        self.expect("to", example)
        value = self.advance().text[1:-1] if self.next.kind == TokenKind.STRING else self.value()
        return tree.Setting(name.text[1:-1], value, self.since(first))

    def definition(self) -> tree.Definition:
        self.expect(":", "function: double X:n { result: 2 * X }")
        words, parameters = [], []
        while self.next.kind in (TokenKind.WORD, TokenKind.VARIABLE):
            token = self.advance()
            if token.kind == TokenKind.WORD:
                words.append(token.text)
            else:
                words.append(SLOT)
                parameters.append(tree.Parameter(token.text, self.kind()))
        if self.next.text != "{":
            self.fail("A function’s name has only small words and CAPITAL variables, and then “{”.")
        signature = self.signature(words)
        self.is_in_a_function = True
        block = self.block()
        self.is_in_a_function = False
        return tree.Definition(signature, tuple(parameters), block)

    def signature(self, words: list[str]) -> tree.Signature:
        if len(words) > MOST_WORDS:
            message = f"A function can have {MOST_WORDS} words and values at most."
            raise ProgramError(message, self.last.span)
        return tuple(words)

    def kind(self) -> str:
        if not self.take(":"):
            return "?"
        if self.next.text not in ("n", "s", "d", "?"):
            self.fail("After the colon comes n for a number, s for a sequence or d for dice.")
        return self.advance().text

    # Values

    def value(self, loosest: int = 0) -> Expression:
        beside, self.deepest = self.deepest, 0
        self.go_deeper()
        left = self.operand()
        while (level := LEVEL_OF.get(self.next.text, -1)) >= loosest:
            links: list[tree.Link] = []
            while LEVEL_OF.get(self.next.text) == level:
                if len(links) < tree.LONGEST_NESTED:  # all that came before goes inside this sign
                    self.reach(self.deepest + 1)
                sign = self.advance()
                links.append(tree.Link(sign.text, self.value(level + 1), sign.span))
            left = tree.Chain(left, tuple(links))
        self.depth -= 1
        self.reach(beside)
        return left

    def operand(self) -> Expression:
        token = self.next
        if token.kind == TokenKind.NUMBER:
            if len(token.text) > MOST_DIGITS:
                self.fail(f"A number can have {MOST_DIGITS} digits at most.")
            return tree.Number(int(self.advance().text))
        if token.kind == TokenKind.VARIABLE:
            return tree.Variable(self.advance().text, token.span)
        if token.text in UNARY:
            self.advance()
            return tree.Unary(token.text, self.value(len(LEVELS)), token.span)
        if self.take("("):
            inner = self.value()
            self.close(token, ")")
            return inner
        if self.take("{"):
            return self.braces(token)
        if self.take("["):
            return self.call(token)
        self.fail(advice.on_a_missing_value(self.last, token))

    def braces(self, opening: Token) -> tree.Braces:
        items = []
        while self.next.text != "}":
            token, first = self.next, self.value()
            last = self.value() if self.take("..") else None
            times = self.value() if self.take(":") else None
            items.append(tree.Item(first, last, times, self.since(token)))
            if not self.take(","):
                break
        self.close(opening, "}")
        return tree.Braces(tuple(items))

    def call(self, opening: Token) -> tree.Call:
        words, arguments = [], []
        while self.next.text not in ("]", "}", ")", ":") and self.next.kind not in NOT_IN_A_CALL:
            if self.next.kind == TokenKind.WORD:
                words.append(self.advance().text)
            elif not self.take(","):
                words.append(SLOT)
                arguments.append(self.value())
        if not self.take("]"):
            raise ProgramError("This “[” has no “]” to close it.", opening.span)
        return tree.Call(self.signature(words), tuple(arguments), self.since(opening))
