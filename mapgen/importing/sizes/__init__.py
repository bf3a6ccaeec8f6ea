"""The provinces' sizes that meet the economy limits, with few changes."""
