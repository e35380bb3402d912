"""Building an operative: his abilities, background, skills and kit."""
