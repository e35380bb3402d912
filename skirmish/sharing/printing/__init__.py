"""A scenario as a PDF, for play with real miniatures."""
