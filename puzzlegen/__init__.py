"""What is worth playing, and all that a person sees. The public API is listed in `__init__.pyi`."""

import lazy_loader

from solver.game import notebook

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
notebook.drawer = lambda subject: __getattr__("draw")(subject)
