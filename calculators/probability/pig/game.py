"""Playing Pig: a game is its list of moves, and everything else follows from them."""

from collections.abc import Sequence
from typing import NamedTuple

from .rules import Loss, Variant

Move = Sequence[int]  # the faces rolled; none for a hold


class Position(NamedTuple):
    scores: tuple[int, ...]
    player: int = 0
    turn: int = 0
    is_over: bool = False  # `player` has then won

    def after(self, move: Move, variant: Variant, target: int) -> "Position":
        score = self.scores[self.player]
        outcome = variant.score(move) if move else 0
        if isinstance(outcome, Loss):
            return self._passed(0 if outcome is Loss.BANK else score)
        standing = score + self.turn + outcome
        if standing >= target:
            return Position(self._passed(standing).scores, self.player, is_over=True)
        return self._replace(turn=self.turn + outcome) if move else self._passed(standing)

    def _passed(self, score: int) -> "Position":
        scores = (*self.scores[: self.player], score, *self.scores[self.player + 1 :])
        return Position(scores, (self.player + 1) % len(scores))
