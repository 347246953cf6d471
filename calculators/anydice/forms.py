from django.forms import ValidationError

from calculators.probability.anydice import LONGEST_PROGRAM, ProgramError, run
from calculators.probability.notation.messages import Fix
from calculators.readers.text import shortened
from calculators.web import totals
from calculators.web.editor import EditorForm
from calculators.web.fields import Choice, Field, WholeNumber
from calculators.web.mistakes import MarkedMistake

from .outputs import OutputOdds
from .results import ProgramOdds

USUAL = 'output [highest 3 of 4d6]\n  named "ability score"'
NO_PROGRAM = "Write a program, such as: output 3d6"


class ProgramText(Field):
    def to_python(self, value: str | None) -> str:
        """Blank lines at the start stay, since they count towards a mistake's line."""
        return (value or "").rstrip().replace("\0", " ")


class ProgramForm(EditorForm[ProgramOdds]):
    program = ProgramText("Your program", USUAL)
    view = Choice("Chart the chance of", totals.VIEWS)
    show = WholeNumber("Show", 1, 1_000_000)

    box = costly_field = "program"

    def in_address(self, name: str) -> list[str]:
        if name != "program":
            return super().in_address(name)
        typed = self.data.get(name, "").rstrip()[: LONGEST_PROGRAM + 1]
        return [] if typed in ("", USUAL) else [typed]

    def compute(self) -> ProgramOdds:
        if self.is_emptied:
            raise ValidationError({"program": NO_PROGRAM})
        program, show = self.cleaned_data["program"], self.cleaned_data["show"]
        try:
            outputs, notices, stopped = run(program)
        except ProgramError as error:
            raise ValidationError({"program": _mistake(program, error)}) from error
        why = ""
        if stopped:
            mistake = _mistake(program, stopped)
            if not outputs:
                raise ValidationError({"program": mistake})
            self.add_error("program", mistake)
            why = str(mistake.message)
        numbered = [OutputOdds(number, *output) for number, output in enumerate(outputs, 1)]
        chosen = None
        if show and show <= len(numbered) and len(numbered) > 1:
            chosen = numbered[show - 1]
        else:
            self.data["show"] = ""  # its output has gone, so the menu follows the chart
        return ProgramOdds(numbered, notices, self.cleaned_data["view"], chosen, why)


def _mistake(program: str, error: ProgramError) -> MarkedMistake:
    line, column = error.place_in(program)
    fixes = []
    if error.fix is not None:
        start, end = error.span
        label = f"Write {shortened(error.fix, 30)}" if error.fix else "Take it out"
        fixes.append(Fix(label, program[:start] + error.fix + program[end:]))
    message = f"Line {line}, column {column}: {error.message}"
    return MarkedMistake(message, program, error.span, fixes)
