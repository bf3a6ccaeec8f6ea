"""Who plays: from a pasted text, a table or a preset's `players` to checked players."""
