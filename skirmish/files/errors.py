"""The one kind of error that is the input's fault, and is shown without a traceback."""


class BadInput(Exception):
    """Each message names the file, the place, the cause and, where there is one, a likely fix."""

    def __init__(self, *messages: str) -> None:
        super().__init__("\n".join(messages))
        self.messages = messages
