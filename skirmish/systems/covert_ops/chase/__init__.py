"""Flowchart chases."""
