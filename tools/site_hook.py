"""Lets MkDocs build pages that are written to be read in the repository."""

import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File  # type: ignore[import-not-found]


def on_files(files: Any, config: Any) -> None:
    """The README is the front page."""
    readme = (Path(config.docs_dir).parent / "README.md").read_text(encoding="utf-8")
    readme = re.sub(r"\]\((?!https?:|#)", "](../", readme).replace("../docs/", "")
    files.append(File.generated(config, "index.md", content=readme.replace('src="docs/', 'src="')))


def on_page_markdown(markdown: str, **_: Any) -> str:
    """A link out of the manual becomes the file's path. Code loses the backslash of a |."""

    def path(link: re.Match[str]) -> str:
        return f"`{link[2]}`" if link[1] in link[2] else f"{link[1]} (`{link[2]}`)"

    markdown = re.sub(r"\[([^][]+)\]\(\.\./([^)]+)\)", path, markdown)
    return re.sub(r"(?s)```.*?```|`[^`\n]*`", lambda code: code[0].replace(r"\|", "|"), markdown)
