"""The form of a page whose set-up is some lines in one box: a rule, or a program."""

from typing import ClassVar

from django.http import QueryDict

from .fields import Text
from .forms import ResultT, SetupForm


class EditorForm(SetupForm[ResultT]):
    box: ClassVar[str]  # the field's name
    # The page's form sends blank=ask, which tells an emptied box from ?rule= in an address.
    blank = Text("With an empty box", 10)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        # A form sends CRLF, and an address may have either.
        typed = "\n".join(data.get(self.box, "").splitlines())
        self.is_emptied = data.get("blank") == "ask" and not typed.strip()
        if not self.is_emptied:
            self.data["blank"] = ""
            if not typed.strip():
                typed = self.fields[self.box].initial
        self.data[self.box] = typed
