"""Dialogs that screens open over themselves."""
