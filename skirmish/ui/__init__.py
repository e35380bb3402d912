"""The window: screens, panels and dialogs. It never asks which system is running."""
