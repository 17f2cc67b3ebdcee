"""Makes a function of the package, and a method of Workbench, from the body of a command.

A body takes a Call and the operands. The function takes a keyword for each option besides.
"""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import PurePath
from typing import Any, Concatenate, Protocol, TypeVar, cast

from grundy import _arguments as read
from grundy import _native
from grundy._benches import SETTINGS, Loan, Pool, Setup
from grundy._call import Call
from grundy._errors import ArgumentError
from grundy._functions import FunctionGame
from grundy._games import Game, Position, functions_named_in, named_functions, teach

Function = TypeVar("Function", bound=Callable[..., object])
Bound = TypeVar("Bound", covariant=True)
Result = TypeVar("Result")

_shared_pool = Pool(Setup())


def _python_games(given: object, named: dict[str, FunctionGame]) -> list[object]:
    """The games and plain functions that an argument holds. Adds those that its text names."""
    if isinstance(given, str):
        named |= functions_named_in(given)
        return []
    if isinstance(given, Position):
        parts = [part if isinstance(part, str) else part[0] for part in given._parts]
        return [game for part in parts for game in _python_games(part, named)]
    if isinstance(given, Game):
        return [*given._python_games()]
    return [given] if callable(given) else []


def _without_folders(given: object) -> object:
    """Paths, or the text of rules. The source of a paper should not show where they lay."""
    if isinstance(given, list | tuple):
        return [_without_folders(one) for one in given]
    is_text = isinstance(given, str) and "=" in given and not os.path.exists(given)
    return PurePath(given).name if isinstance(given, str | os.PathLike) and not is_text else given


def _typed(given: object) -> str:
    try:
        return repr(given)
    except ValueError:  # Python refuses to print a very long integer.
        return _native.decimal(given) if isinstance(given, int) else "…"


def _parameter(option: _native.Option) -> inspect.Parameter:
    is_flag, typed = option.annotation == "bool", option.fallback
    return inspect.Parameter(
        option.keyword,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if is_flag else int(typed) if typed.isdigit() else typed or None,
        annotation=option.annotation,
    )


class _Command:
    def __init__(self, body: Callable[..., Any], name: str) -> None:
        self.body = body
        self.name = name
        signature = inspect.signature(body)
        _, *own = signature.parameters.values()
        self.options = {
            option.keyword: option
            for option in _native.options_of(self.name)
            if option.keyword not in signature.parameters
        }
        self.keywords = self.options | SETTINGS
        self.signature = signature.replace(
            parameters=[*own, *map(_parameter, self.keywords.values())]
        )
        self.operands = signature.replace(parameters=own)
        is_open = any(one.kind == one.VAR_POSITIONAL for one in own)
        in_place = sum(one.kind <= one.POSITIONAL_OR_KEYWORD for one in own)
        # So many positional arguments need no check, which is slow.
        self.usual_counts = range(1, 10**9 if is_open else in_place + 1)

    def run(self, pool: Pool, args: tuple[Any, ...], given: dict[str, Any]) -> Any:
        own = {name: one for name, one in given.items() if name not in self.keywords}
        if own or len(args) not in self.usual_counts:
            self.require_signature(args, own)
        setup = pool.setup.with_rules_reread() if pool.setup.rules else pool.setup
        setup = setup.changed_by(given) if given else setup
        options = read.options(self.options, given)

        named = dict(named_functions) if "file" in options else {}
        task = [*args, *own.values()]
        task += [
            given[name] for name in self.options.keys() & given if self.options[name].is_notation
        ]
        python_games = [game for one in task for game in _python_games(one, named)]
        python_games += named.values()
        if python_games:
            # Threads would only fight over the GIL, and Ctrl-C reaches none but this one.
            setup = setup.with_default("threads", "1")

        # Nothing shows whether a function with no fingerprint is the same in the next call.
        is_kept = all(getattr(game, "_fingerprint", "") for game in python_games)
        with Loan(pool, setup, is_kept) as bench:
            teach(bench, named)
            call = Call(self.name, options, pool, setup, bench)
            call.has_python_games = bool(python_games)
            if call.is_written:
                call.typed = self.typed(args, given)
            return self.body(call, *args, **own)

    def require_signature(self, args: tuple[Any, ...], own: dict[str, Any]) -> None:
        known = list(self.signature.parameters)
        for unknown in own.keys() - known:
            near = _native.suggestion(ascii(unknown)[1:-1], known)
            raise ArgumentError(f"{self.name} has no keyword {unknown!r}{near}")
        try:
            self.operands.bind(*args, **own)
        except TypeError as error:
            raise ArgumentError(f"{self.name}: {error}") from None

    def typed(self, args: tuple[Any, ...], given: dict[str, Any]) -> str:
        """The call, for the comment in a file that says what made it."""
        has_paths = "stores" in self.signature.parameters
        words = [_typed(_without_folders(one) if has_paths else one) for one in args]
        for name, one in given.items():
            is_path = name in self.keywords and self.keywords[name].annotation in ("Path", "Rules")
            words.append(f"{name}={_typed(_without_folders(one) if is_path else one)}")
        return f"grundy.{self.name}({', '.join(words)})"


def command(
    body: Callable[Concatenate[Call, ...], Result], name: str | None = None
) -> Callable[..., Result]:
    """`name` is the command whose keywords it takes, if that is not the body's own name."""
    made = _Command(body, name or body.__name__)

    @functools.wraps(body)
    def function(*args: Any, **keywords: Any) -> Any:
        return made.run(_shared_pool, args, keywords)

    lines = "".join(f"\n    {name}: {option.help}" for name, option in made.keywords.items())
    function.__doc__ = f"{inspect.getdoc(body)}\n\nKeywords:{lines}"
    vars(function).update(__signature__=made.signature, _command=made)
    return function


class Method(Protocol[Bound]):
    """Once bound, it has the type of a function, with all its overloads."""

    def __get__(self, workbench: object, owner: object = None, /) -> Bound: ...


def method(function: Function) -> Method[Function]:
    made: _Command = vars(function)["_command"]

    @functools.wraps(function)
    def on_workbench(self: Any, /, *args: Any, **keywords: Any) -> Any:
        return made.run(self._pool, args, keywords)

    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    parameters = [own, *made.signature.parameters.values()]
    vars(on_workbench).update(__signature__=made.signature.replace(parameters=parameters))
    on_workbench.__module__, on_workbench.__qualname__ = "grundy", f"Workbench.{function.__name__}"
    return cast(Method[Function], on_workbench)
