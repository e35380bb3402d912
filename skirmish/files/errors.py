"""The one kind of error that is the input's fault, and is shown without a traceback."""

import re

_LONGEST = 1000


class BadInput(Exception):
    """Something wrong with what the user gave.

    Each message names the file, the place, the cause and, where there is one, a likely fix.
    """

    def __init__(self, *messages: str) -> None:
        self.messages = tuple(map(_fit_to_show, messages))
        super().__init__("\n".join(self.messages))


def _fit_to_show(message: str) -> str:
    """A message made safe and short.

    Messages quote files, whose control characters would act on a terminal and whose lines may be endless.
    """
    if len(message) > _LONGEST:
        message = f"{message[: _LONGEST // 2]}…{message[-_LONGEST // 2 :]}"
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], message)
