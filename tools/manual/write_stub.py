"""Writes _commands.pyi beside the compiled module: the functions of _commands.py as their users see
them, with a keyword for each option in the table of commands, and an overload for each
type of answer.

Usage: write_stub.py _commands.py _native.so
"""

import ast
import copy
import importlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The keywords that change the type of an answer, beside `format`, `output` and `for_`.
OTHER_ANSWERS = {
    "period": {"explain": "Text"},
    "sequence": {"fields": "Records", "genus": "Records", "transpose": "Records"},
    "table": {"stream": "Rows"},
    "tables": {"remove": "None"},
    "value": {"file": "Records"},
}
BINARY_FORMATS = {"npy", "pdf", "png"}

source, compiled = map(Path, sys.argv[1:])
sys.path.insert(0, str(compiled.parent))
native = importlib.import_module("_native")


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def variant(
    function: ast.FunctionDef, types: dict[str, str | None], answer: str
) -> ast.FunctionDef:
    """A keyword in `types` is required and has that type, or with None is left out."""
    made = copy.deepcopy(function)
    made.args.kwonlyargs, made.args.kw_defaults = [], []
    for one, default in zip(function.args.kwonlyargs, function.args.kw_defaults, strict=True):
        if one.arg not in types:
            made.args.kwonlyargs.append(one)
            made.args.kw_defaults.append(default)
        elif annotation := types[one.arg]:
            made.args.kwonlyargs.append(ast.arg(one.arg, expression(annotation)))
            made.args.kw_defaults.append(None)
    made.decorator_list, made.returns = [expression("overload")], expression(answer)
    return made


def overloads(function: ast.FunctionDef) -> Iterator[ast.FunctionDef]:
    options = {option.keyword: option for option in native.options_of(function.name)}
    any_answer = ast.unparse(function.returns or expression("None"))
    others = dict(OTHER_ANSWERS.get(function.name, {}))
    if "for_" in options:
        others["for_"] = "Verdicts" if "Verdicts" in any_answer else "Records"
    plain: dict[str, str | None] = dict.fromkeys(["format", "output", *others])
    yield variant(function, plain, any_answer.split(" | ")[0])
    for keyword, answer in others.items():
        given = options[keyword].annotation if keyword in options else "bool"
        yield variant(function, plain | {keyword: given.replace("bool", "Literal[True]")}, answer)
    formats = set(re.findall(r"\w+", options["format"].help.partition("(")[0])) - {"or", "and"}
    for names, answer in [(formats - BINARY_FORMATS, "Text"), (formats & BINARY_FORMATS, "Bytes")]:
        if names:
            literal = f"Literal{sorted(names)}"
            yield variant(function, {"format": literal, "output": None, "remove": None}, answer)
    yield variant(function, {}, any_answer)


stub = ast.parse("""
from typing import overload
from grundy._arguments import At, For, Interval, Numbers, Real, Span, Words
from grundy._benches import Rules
""")
for node in ast.parse(source.read_text(encoding="utf-8")).body:
    if isinstance(node, ast.Import | ast.ImportFrom | ast.Assign):
        stub.body.append(node)
    elif isinstance(node, ast.FunctionDef) and node.decorator_list:
        parameters = node.args
        del parameters.args[0]  # the call
        own = {one.arg for one in parameters.args + parameters.kwonlyargs}
        for option in native.options_of(node.name) + native.setting_options():
            if option.keyword not in own:
                annotation = expression(f"{option.annotation} | None")
                parameters.kwonlyargs.append(ast.arg(option.keyword, annotation))
                parameters.kw_defaults.append(ast.Constant(...))
        node.body = node.body[:1]
        stub.body += overloads(node)
compiled.with_name("_commands.pyi").write_text(ast.unparse(stub) + "\n", encoding="utf-8")
