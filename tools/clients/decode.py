"""The driver for both Python generators. Its argument names the generated package."""

import importlib
import json
import pkgutil
import sys

package = importlib.import_module(sys.argv[1])
for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
    importlib.import_module(module.name)

models = importlib.import_module(f"{package.__name__}.models")
for line in sys.stdin:
    schema, text = line.split(" ", 1)
    print(json.dumps(getattr(models, schema).from_dict(json.loads(text)).to_dict()))
