"""Making maps from the files of other programs."""
