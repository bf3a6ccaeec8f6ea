"""The logic of the built-in layouts, which joins `geography` with the search for starts."""
