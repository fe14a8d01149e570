"""Which build is running. Both give the same results."""

from surefoot._simulation import tick

COMPILED: bool = not tick.__file__.endswith((".py", ".pyc"))
