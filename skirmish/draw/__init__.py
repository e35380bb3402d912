"""A scene to a surface, with or without a window."""
