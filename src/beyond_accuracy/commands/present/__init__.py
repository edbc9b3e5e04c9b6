"""`beyond-accuracy present`: lessons as slides, with their views live, through Voilà."""
