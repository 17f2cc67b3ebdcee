"""The examples of the docstrings and of the manual, and what the package says of itself."""

import ast
import doctest
import inspect
import re
import tomllib
from pathlib import Path

import pytest

import grundy

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if ">>>" in page.read_text()
]


def passes(name, text):
    examples = doctest.DocTestParser().get_doctest(text, {"grundy": grundy}, name, None, 0)
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("name", ["__init__", *grundy.__all__])
def test_docstring(name):
    text = (grundy if name == "__init__" else getattr(grundy, name)).__doc__
    assert text and passes(name, text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(), re.S)
    assert blocks and passes(page.name, "\n".join(blocks))


def test_the_stub_names_all_that_is_compiled():
    stub = (Path(grundy.__file__).parent / "_native.pyi").read_text()
    for name, member in vars(grundy._native).items():
        inner = vars(member) if isinstance(member, type) else {}
        for one in (name, *inner):
            assert one.startswith("_") or re.search(rf"(def|class|^ *) ?{one}\b", stub, re.M), one


def test_the_stub_has_the_keywords_of_each_function():
    stub = ast.parse((Path(grundy.__file__).parent / "_commands.pyi").read_text())
    last_overloads = {node.name: node for node in stub.body if isinstance(node, ast.FunctionDef)}
    assert len(last_overloads) > 10
    for node in last_overloads.values():
        names = {one.arg for one in ast.walk(node.args) if isinstance(one, ast.arg)}
        assert names == set(inspect.signature(getattr(grundy, node.name)).parameters)


def test_a_failed_build_names_the_packages_to_install():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["scikit-build"]
    needed = re.search(r"BUILD_PACKAGES=\((.*?)\)", (ROOT / "tools/packages.sh").read_text(), re.S)
    assert set(needed[1].split()) <= set(settings["messages"]["after-failure"].split())
