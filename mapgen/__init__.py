"""Fair, illustrated province maps. What this module and `mapgen.testing` offer is the public API;
every other module may change."""

import lazy_loader

# The names are listed in `__init__.pyi`. They are imported on first use, so that `mapgen --help`
# does not wait for numpy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
