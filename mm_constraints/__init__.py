"""Analyse Mastermind and its relatives, including games where the code-maker lies.

The names in `__all__` are the public API, and `__init__.pyi` lists them. Each loads on first use,
so that importing the package costs nothing and a history check never waits for a compiler.
"""

__version__ = "2.0.0"


def __getattr__(name: str) -> object:
    # Even the loader waits until here, so that `mm` can catch Ctrl-C from its first moment.
    import lazy_loader

    load, list_names, names = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=load, __dir__=list_names, __all__=names)
    return names if name == "__all__" else load(name)


def __dir__() -> list[str]:
    from mm_constraints import __all__

    return list(__all__)
