"""Scenarios: what a preset says, the commands that it becomes, and which of those are allowed."""
