"""The engine names the game of each position that a move leaves. This finds that Game."""

from collections.abc import Sequence

from grundy import _native
from grundy._benches import RuleFiles
from grundy._errors import InputError
from grundy._functions import FunctionGame
from grundy._games import Game, functions_named_in, piles_text, words_in

Part = tuple[Game, tuple[int, ...]]


class Origin:
    """What names meant where one part of a sum was stated. In another part, or at a later time, the
    same name may stand for another game."""

    def __init__(self, stated: object, rules: RuleFiles) -> None:
        """`stated` is a game, or text that is read with these rules."""
        self._games: dict[str, Game] = {}
        if callable(stated):
            game = stated if isinstance(stated, Game) else FunctionGame(stated, {})
            self._rules = game._rules
            self.functions = (
                {game.name: game} if isinstance(game, FunctionGame) else game._functions
            )
            self._games[game.name] = game
        else:
            self._rules, self.functions = rules, functions_named_in(str(stated))
        self._games |= self.functions

    def parts(self, name: str, piles: Sequence[int]) -> list[Part]:
        if name not in self._games:
            if before_pass := self.functions.get(name.removesuffix("[passed]")):
                self._games[name] = before_pass._after_pass()
            else:
                game = _Reached(name, self._rules, self.functions)
                if len(natives := game._sum(piles)) > 1:  # It is a plain sum of other games.
                    return [
                        part for one in natives for part in self.parts(one.game.name, one.piles)
                    ]
                self._games[name] = game
        return [(self._games[name], tuple(piles))]


class _Reached(Game):
    """A game that play has led to. A compound whose parts may split is found only by a position."""

    def __init__(self, name: str, rules: RuleFiles, functions: dict[str, FunctionGame]) -> None:
        self._spelling, self._rules, self._resolved = name, rules, None
        self._functions = {word: functions[word] for word in words_in(name) if word in functions}
        self._example: Sequence[int] = ()

    def _sum(self, piles: Sequence[int]) -> list[_native.Position]:
        self._example = piles
        return self._bench().sum(f"({self._spelling})({piles_text(piles)})", None)

    def _resolve(self) -> _native.Game:
        try:
            return super()._resolve()
        except InputError:
            return self._sum(self._example)[0].game

    def __str__(self) -> str:
        try:
            return super().__str__()
        except InputError:
            return f"({self._spelling})"
