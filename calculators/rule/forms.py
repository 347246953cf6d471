from collections.abc import Iterable

from django.forms import ValidationError

from calculators.probability import TooCostly
from calculators.probability.anydice import looks_like_a_program
from calculators.probability.notation import NotationError
from calculators.probability.rules import LONGEST_RULE, Answer, ParsedRule, TooLarge, parse_rule
from calculators.probability.rules.statements import NO_RULE
from calculators.web import totals
from calculators.web.editor import EditorForm
from calculators.web.fields import LARGEST_MODIFIER, Field, Text, WholeNumber
from calculators.web.mistakes import MarkedMistake, MisplacedProgram

from .results import RuleOdds
from .sweep import Sweep, VariedName

USUAL = (
    "pool = 3d6\nCritical: count(pool, 6) >= 2\nFull: highest(pool) = 6\nPartial: highest(pool) "
    ">= 4\nBad: otherwise"
)
MOST_STEPS = 30
MOST_CELLS = 400


class RuleText(Field):
    longest = LONGEST_RULE

    def read(self, text: str) -> str:
        return text.replace("\0", " ")


class End(WholeNumber):
    enter_rolls = False

    def __init__(self, label: str, default: int) -> None:
        super().__init__(label, -LARGEST_MODIFIER, LARGEST_MODIFIER, default)


class RuleForm(EditorForm[RuleOdds]):
    rule = RuleText("Your rule", USUAL)
    vary = Text("Vary", 60)
    vary_from, vary_to = End("From", 1), End("To", 10)
    across = Text("And also", 60)
    across_from, across_to = End("From", 1), End("To", 10)
    show = Text("In the grid, show", 60)

    box = costly_field = "rule"
    too_costly = "That is too much work to do exactly. Use fewer dice or sides, or vary less."
    parsed: ParsedRule | None = None

    def compute(self) -> RuleOdds:
        if self.is_emptied:
            raise ValidationError({"rule": NO_RULE})
        typed = self.cleaned_data["rule"]
        try:
            self.parsed = parse_rule(typed)
            answer = Answer.of(self.parsed.rule)
            if answer.value:
                totals.afford_listing(answer.value)
        except NotationError as error:
            raise ValidationError({"rule": _mistake(typed, error)}) from error
        except TooLarge as error:
            raise ValidationError({"rule": str(error)}) from error
        sweep = self._sweep(self.parsed)
        if sweep and sweep.shown.name.lower() != self.cleaned_data["show"].lower():
            self.data["show"] = ""  # its outcome has gone, so the menu follows the grid
        return RuleOdds(self.parsed, answer, sweep)

    def _axis(self, name: str, parsed: ParsedRule) -> VariedName | None:
        data = self.cleaned_data
        if not (chosen := data[name].casefold()):
            return None
        if chosen not in parsed.numbers:
            message = f"To vary “{data[name]}”, write {chosen} = 3. Or under Vary, choose Nothing."
            raise ValidationError({name: message})
        numbers = range(data[f"{name}_from"], data[f"{name}_to"] + 1)
        if not numbers:
            raise ValidationError({f"{name}_to": "To must be at least as high as From."})
        if len(numbers) > MOST_STEPS:
            raise ValidationError({f"{name}_to": f"A number can take {MOST_STEPS} steps at most."})
        return VariedName(chosen, numbers)

    def _sweep(self, parsed: ParsedRule) -> Sweep | None:
        axes = [axis for name in ("vary", "across") if (axis := self._axis(name, parsed))]
        if not axes:
            return None
        if len(axes) > 1 and axes[0].name == axes[1].name:
            raise ValidationError({"across": "Choose a different number from the first."})
        if len(axes) > 1 and len(axes[0].numbers) * len(axes[1].numbers) > MOST_CELLS:
            raise ValidationError({"across_to": f"A grid can have {MOST_CELLS} cells at most."})
        field = "vary" if self.cleaned_data["vary"] else "across"
        try:
            return Sweep.of(self.cleaned_data["rule"], axes, self.cleaned_data["show"])
        except NotationError as error:
            raise ValidationError({f"{field}_from": error.message}) from error
        except TooCostly as error:
            message = "That is too much work to do exactly. Stop at a lower number."
            raise ValidationError({f"{field}_to": message}) from error

    def options_for(self, name: str, names: Iterable[str], empty: str) -> dict[str, str]:
        """A menu keeps its choice while the rule is half typed."""
        options = {"": empty} | {each.lower(): each for each in names}
        chosen = self.control(name).typed.strip()
        return options | {chosen.lower(): options.get(chosen.lower(), chosen)}


def _mistake(typed: str, error: NotationError) -> ValidationError:
    if looks_like_a_program(typed):
        return MisplacedProgram(typed)
    start, end = error.span
    line = typed.count("\n", 0, start) + 1
    message = f"Line {line}: {error.message}" if end else error.message
    return MarkedMistake(message, typed, error.span, error.fixes)
