"""The words for a result, which every output shares."""
