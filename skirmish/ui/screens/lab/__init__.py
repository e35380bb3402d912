"""The balance lab, in the window."""
