"""The compiled module. src/python/bindings.hpp says what it is for."""

from collections.abc import Callable, Sequence
from typing import Any

class GameDefinition:
    def __init__(
        self,
        name: str,
        piles: int,
        symmetric: bool,
        options: Callable[..., object],
        fingerprint: str,
        domain: Callable[..., object] | None,
        misere: bool,
        pass_: bool,
        block: int,
    ) -> None: ...

class Game:
    def __init__(self, definition: GameDefinition) -> None: ...
    name: str
    piles: int
    symmetric: bool

class Position:
    def __init__(self, game: Game, piles: Sequence[int]) -> None: ...
    game: Game
    piles: list[int]

class Option:
    name: str
    keyword: str
    annotation: str
    fallback: str
    help: str
    is_notation: bool

class Arguments:
    def __init__(
        self,
        operands: Sequence[str],
        options: dict[str, list[str]],
        game: Game | None,
        sum: Sequence[Position],
    ) -> None: ...

class Result:
    records: list[Any]
    has_long_integers: bool
    written: bytes
    format: str
    exit: int
    fault: str | None
    status: str | None
    bad_lines: list[tuple[int, str]]

class TableRequest:
    game: Game
    rows: tuple[int, int]
    columns: tuple[int, int]
    bottom_up: bool
    mark: list[int]

class Workbench:
    def __init__(self, listener: object, settings: Arguments) -> None: ...
    def add_rules(self, text: str, origin: str, /) -> None: ...
    def add_game(self, definition: GameDefinition, /) -> None: ...
    def game(self, spelling: str, /) -> Game: ...
    def game_names(self) -> list[str]: ...
    def sum(self, text: str, game: Game | None) -> list[Position]: ...
    def options(self, position: Position, /) -> list[list[Position]]: ...
    def values(self, game: Game, piles: int, values: int, count: int, /) -> None: ...
    def table_request(self, arguments: Arguments, /) -> TableRequest: ...
    def fill_table(self, request: TableRequest, allocate: Callable[[], int], /) -> str: ...
    def fill_sequence(
        self, arguments: Arguments, allocate: Callable[[int], int], /
    ) -> tuple[list[tuple[int, int]], str]: ...
    def stream_table(self, request: TableRequest, take: Callable[[bytearray], None], /) -> str: ...

MAX_PILES: int

def setting_options() -> list[Option]: ...
def options_of(command: str, /) -> list[Option]: ...
def run(
    bench: Workbench, command: str, arguments: Arguments, typed: str, record_type: type, /
) -> Result: ...
def version() -> str: ...
def parse_number(text: str) -> int: ...
def function_names() -> list[str]: ...
def decimal(number: int) -> str: ...
def read_text_file(path: str) -> str: ...
def suggestion(typed: str, known: Sequence[str]) -> str: ...
def describe_seconds(seconds: float) -> str: ...
