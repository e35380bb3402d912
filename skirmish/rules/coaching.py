"""A scenario's coach, as its file gives him. No rule reads it: `play/coach.py` does."""

from typing import Annotated

from pydantic import Field

from skirmish.engine.looks import Look, text_of
from skirmish.rules.looks import LookEntry, dressed
from skirmish.rules.schema import Label, Model, Text

Conditions = Annotated[tuple[Label, ...], Field(max_length=10)]


class Cue(Model):
    say: Annotated[Text, Field(min_length=1, max_length=400)]
    order: Label = ""
    when: Conditions = ()
    title: Label = ""


class Lesson(Model):
    title: Label
    cues: Annotated[tuple[Cue, ...], Field(min_length=1, max_length=20)]
    until: Conditions = ()


class Coaching(Model):
    name: Label = "Coach"
    look: LookEntry = Field(default_factory=LookEntry)
    lessons: Annotated[tuple[Lesson, ...], Field(max_length=20)] = ()
    asides: Annotated[tuple[Cue, ...], Field(max_length=50)] = ()

    @property
    def face(self) -> Look:
        return dressed(text_of({"hat": "headphones"} | self.look.model_dump(exclude_none=True)), self.name, "")
