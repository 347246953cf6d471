from calculators.probability.turn import OnSave, SavingThrow
from calculators.readers import bestiary
from calculators.web.buttons import USUAL_SAVE_DAMAGE, Edge
from calculators.web.fields import Choice, Tick, WholeNumber
from calculators.web.notation import Notation

from .damage_form import DamageForm, with_edge_added
from .fields import ADVANTAGES, Bonus
from .outcome import Outcome
from .save_results import SaveOdds

ON_SAVE = {
    OnSave.HALF: "Half damage",
    OnSave.NONE: "No damage",
    OnSave.EVASION: "Evasion: none, or half",
}


class SaveForm(DamageForm[SaveOdds]):
    damage = Notation("Damage", USUAL_SAVE_DAMAGE)
    dc = WholeNumber("DC", 0, 100, 15)
    save = Bonus("Save bonus", "0")
    advantage = Choice("Their advantage", ADVANTAGES)
    on_save = Choice("On a save", ON_SAVE)
    open = Tick("Roll only the damage", hint="For when the targets roll their own saves.")

    read_paste = staticmethod(bestiary.save_fields)

    def compute(self) -> SaveOdds:
        data = self.cleaned_data
        by_type, bonus = data["damage"].by_type, data["save"]
        save = SavingThrow(
            by_type,
            data["dc"],
            bonus.parsed.tree,
            data["advantage"],
            data["on_save"],
            self.game,
            self.defences(set(by_type)),
        )
        outcome = Outcome.of(save.round, data["hp"])
        return SaveOdds(save, data["damage"], outcome, self.notices, data["open"])

    def with_edge(self, edge: Edge) -> dict[str, object]:
        if self.cleaned_data["open"]:
            return {}
        return {"advantage": with_edge_added(self.cleaned_data["advantage"], edge)}
