"""The [next] table: finding the stages that follow a scenario."""

from collections.abc import Iterator
from pathlib import Path

from skirmish.files.document import FORMAT, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.rules.schema import Problem
from skirmish.rules.stages import LATER, NEXT, Next

MOST_STAGES = 8


def chain_of(document: Document) -> Iterator[Document]:
    """A scenario and each stage after it. A file is opened only when its turn comes, since a `--set` may replace it.

    The data of each is put in place in the one before, so that saves and lab workers carry it.
    """
    chain = [document]
    yield document
    while later := _sequel_of(chain):
        chain.append(later)
        yield later


def _sequel_of(chain: list[Document]) -> Document | None:
    """The stage after the last of a chain, if there is one."""
    document = chain[-1]
    terms = document.data.get(NEXT)
    if not isinstance(terms, dict) or "scenario" not in terms:
        return None
    if len(chain) == MOST_STAGES:
        raise document.error([Problem((NEXT,), f"a game has at most {MOST_STAGES} stages, and this is one more")])
    given = terms["scenario"]
    if isinstance(given, dict):
        given.setdefault("format", FORMAT)
        return document.within(LATER)
    if not isinstance(given, str) or not document.may_open(LATER):
        return None
    source = Path(document.source)
    try:
        path = locate(given, "scenarios", folder=Path() if document.origin_of(LATER) else source.parent, but=source)
    except BadInput as error:
        raise document.error([Problem(LATER, str(error))]) from None
    files = [Path(stage.source).resolve() for stage in chain if stage.text and not stage.prefix]
    if path.resolve() in files:
        loop = " → ".join(file.stem for file in (*files[files.index(path.resolve()) :], path))
        raise document.error([Problem(LATER, f"the stages would go round for ever: {loop}. Name another scenario")])
    return document.adopt(LATER, Document.read(path))


def terms_of(document: Document) -> Next:
    """A scenario's [next] table, checked."""
    if not isinstance(document.data[NEXT], dict):
        raise document.error([Problem((NEXT,), 'expected a table, with the key: scenario = "harbour-run"')])
    return document.within((NEXT,)).validated(Next)
