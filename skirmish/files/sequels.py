"""The [next] table: the stage that follows a scenario, such as a getaway."""

from copy import deepcopy
from pathlib import Path

from skirmish.files.document import FORMAT, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.systems.operation import Next
from skirmish.systems.schema import Problem

NEXT = "next"
_PLACE, _PART = (NEXT, "scenario"), "next.scenario"


def take_sequel(document: Document) -> None:
    """Put the data of the scenario that [next] names in its place, so that saves and lab workers carry it."""
    terms = document.data.get(NEXT)
    if not isinstance(terms, dict):
        return
    given, typed = terms.get("scenario"), any(_PLACE[:n] in document.overrides for n in (1, 2))
    if isinstance(given, dict):
        terms["scenario"] = {"format": FORMAT} | given
    # A save has no text. It carries its sequel, and is never a reason to open another file.
    elif isinstance(given, str) and (typed or document.text):
        source = Path(document.source)
        try:
            part = Document.read(locate(given, "scenarios", folder=Path() if typed else source.parent, but=source))
        except BadInput as error:
            raise document.error([Problem(_PLACE, str(error))]) from None
        document.overrides.pop(_PLACE, None)
        terms["scenario"], document.parts[_PART] = deepcopy(part.data), part


def sequel_of(document: Document) -> tuple[Next, Document]:
    """The terms of [next], and its scenario as a document whose problems are traced to where they were written."""

    def within(place: tuple[str, ...], source: Document, data: object) -> Document:
        if not isinstance(data, dict):
            raise document.error([Problem(place, 'expected a table, with the key: scenario = "harbour-run"')])
        overrides = {at[len(place) :]: origin for at, origin in document.overrides.items() if at[: len(place)] == place}
        return Document(source.source, data, source.text, place * (source is document), overrides)

    take_sequel(document)
    terms = within((NEXT,), document, document.data[NEXT]).validated(Next)
    return terms, within(_PLACE, document.parts.get(_PART, document), deepcopy(terms.scenario))
