"""The tests that every game inherits. Importing this needs pytest; playing never does."""

import pytest

pytest.register_assert_rewrite(f"{__name__}.suite", f"{__name__}.take_backs")

from rules.core.testing.suite import GameSuite  # noqa: E402

__all__ = ["GameSuite"]
