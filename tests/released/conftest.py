collect_ignore = ["inputs", "project"]
