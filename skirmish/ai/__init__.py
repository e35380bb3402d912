"""The players that any system can use. A system adds only its tactics."""
