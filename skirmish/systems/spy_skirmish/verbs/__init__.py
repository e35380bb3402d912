"""All that a figure can be ordered to do when he moves or shoots."""
