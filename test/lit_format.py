"""Shell tests that, under CI=true, fail instead of being skipped for what CI could have."""

import os
from typing import Any

import lit.formats  # type: ignore[import-not-found]
import lit.Test  # type: ignore[import-not-found]


class StrictShTest(lit.formats.ShTest):  # type: ignore[misc]
    """`config.needs` has the features that a whole folder requires, and `config.optional` those
    that a machine may lack."""

    def execute(self, test: Any, lit_config: Any) -> Any:
        config = test.config
        missing = set(config.needs) - config.available_features
        if missing:
            result = lit.Test.Result(lit.Test.UNSUPPORTED, f"It needs {', '.join(missing)}.")
        else:
            result = super().execute(test, lit_config)
        if result.code != lit.Test.UNSUPPORTED or os.environ.get("CI") != "true":
            return result
        missing |= set(test.requires) - config.available_features
        if missing & config.optional:
            return result
        return lit.Test.Result(lit.Test.FAIL, f"CI may not skip this test. {result.output}")
