"""Checks model files against the schema."""

import json
import sys
from pathlib import Path

import jsonschema  # type: ignore[import-untyped]
import yaml  # type: ignore[import-untyped]

schema, *models = map(Path, sys.argv[1:])
for model in models:
    jsonschema.validate(yaml.safe_load(model.read_text()), json.loads(schema.read_text()))
