"""Reading the pages of rules that the window shows, which each system keeps as prose in a `help.md`."""

from collections.abc import Mapping
from pathlib import Path

from skirmish.rules.system import Topic


def read_help(module_file: str, **inserts: str | Mapping[str, str]) -> tuple[Topic, ...]:
    """The pages in the `help.md` beside a module. Each begins with "# Title", and blank lines part its paragraphs.

    What the book's own tables say is not written out again. `{name}` stands for the insert of that name: some words,
    or as a paragraph by itself, a row for each term and its meaning.
    """
    text = Path(module_file).with_name("help.md").read_text("utf-8")
    for name, insert in inserts.items():
        if not isinstance(insert, str):
            insert = "\n\n".join(f"{term} | {meaning}" for term, meaning in insert.items())
        text = text.replace(f"{{{name}}}", insert)
    topics = []
    for page in f"\n{text}".split("\n# ")[1:]:
        title, *paragraphs = (paragraph.replace("\n", " ") for paragraph in page.strip().split("\n\n"))
        topics.append(Topic(title, tuple(paragraphs)))
    return tuple(topics)
