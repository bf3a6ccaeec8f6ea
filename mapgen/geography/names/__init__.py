"""Names for provinces: from word lists, or invented."""
