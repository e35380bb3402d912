"""The parts of a Pointman campaign. `pointman` puts them together."""
