"""The parts of a Covert Ops campaign. `covert_ops` puts them together."""
