"""Makes our own deprecation warnings errors in every Python that a test starts.

pyproject.toml does the same for pytest itself. PYTHONWARNINGS cannot, since it matches only the
whole name of a module.
"""

import warnings

for category in (DeprecationWarning, PendingDeprecationWarning):
    warnings.filterwarnings("error", category=category, module=r"(ropo_dos|__main__)\b")
