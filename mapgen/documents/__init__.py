"""Reading the text, YAML and JSON files that people write, with errors that give the line."""
