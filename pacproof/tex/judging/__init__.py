"""The verdict on a link as it stands in a paper: proved, suspect, or neither."""
