"""Someone else's map in the model. Its graph and its shapes are apart, and need not agree."""
