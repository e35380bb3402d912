"""What the editor does to a scenario, without a window."""
