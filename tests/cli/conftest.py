from tests.files.samples import folder

__all__ = ["folder"]
