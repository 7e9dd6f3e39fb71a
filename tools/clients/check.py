"""Generates a client in each language at the generator's defaults, compiles it, and has it decode real replies.

    PYTHONPATH=tools/load python3 tools/clients/check.py [LANGUAGE...]

It needs the tools that .ci/run installs, and KOTLIN_HOME set to the folder that holds bin/kotlinc.

Each language has a small driver. It reads lines of `SCHEMA JSON`, decodes each into the generated type of that
name, and prints it encoded again, so that a field that was dropped or misread shows as a difference.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import openapi_generator_cli
from harness import ROOT, TABLERO, require, serving
from replies import SERVICE_KEY, collect

HERE = Path(__file__).parent
DOCUMENT = ROOT / "openapi.yaml"

Command = Sequence[str | Path]


def run(command: Command, folder: Path, given: str = "", **environment: str) -> str:
    done = subprocess.run(
        command, cwd=folder, input=given, capture_output=True, text=True, env=os.environ | environment, check=False
    )
    require(done.returncode == 0, f"{command[0]} succeeds:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def generate(generator: str, folder: Path) -> None:
    run(["openapi-generator-cli", "generate", "-g", generator, "-i", DOCUMENT, "-o", "."], folder)


def typescript(folder: Path, _: list[str]) -> Command:
    generate("typescript-fetch", folder)
    shutil.copy(HERE / "typescript/decode.ts", folder)
    options = ["--strict", "--target", "es2022", "--module", "commonjs", "--outDir", "built"]
    run([ROOT / "web/node_modules/.bin/tsc", *options, "decode.ts"], folder)
    return ["node", "built/decode.js"]


def python(folder: Path, _: list[str]) -> Command:
    generate("python", folder)
    return [sys.executable, shutil.copy(HERE / "decode.py", folder), "openapi_client"]


def python_client(folder: Path, _: list[str]) -> Command:
    # A skipped operation or schema is only a warning to this generator.
    options = ["--meta", "none", "--output-path", "tablero_client", "--fail-on-warning"]
    run(["openapi-python-client", "generate", "--path", DOCUMENT, *options], folder)
    return [sys.executable, shutil.copy(HERE / "decode.py", folder), "tablero_client"]


def go(folder: Path, schemas: list[str]) -> Command:
    package, driver = folder / "src/openapi", folder / "src/decode"
    package.mkdir(parents=True)
    generate("go", package)
    shutil.copytree(HERE / "go", driver)
    cases = "".join(f'case "{name}": return new(openapi.{name})\n' for name in schemas)
    table = f'package main\nimport "openapi"\nfunc blank(name string) any {{ switch name {{ {cases} }}; return nil }}'
    (driver / "table.go").write_text(table)
    # Debian keeps the one library that the client needs in a GOPATH of its own.
    settings = {"GO111MODULE": "off", "GOPATH": f"{folder}:/usr/share/gocode"}
    run(["go", "vet", "decode"], folder, "", **settings)
    run(["go", "build", "-o", "decode", "decode"], folder, "", **settings)
    return [folder / "decode"]


def kotlin(folder: Path, _: list[str]) -> Command:
    generate("kotlin", folder)
    home = Path(os.environ["KOTLIN_HOME"])
    # The generator's own jar has Jackson in it, which reads the text.
    libraries = [*Path(openapi_generator_cli.__file__).parent.glob("*.jar"), home / "lib/kotlin-reflect.jar"]
    path = os.pathsep.join(map(str, libraries))
    models = "src/main/kotlin/org/openapitools/client/models"
    run(
        [
            home / "bin/kotlinc",
            "-Werror",
            "-Xannotation-default-target=param-property",
            "-cp",
            path,
            "-d",
            "built",
            models,
            HERE / "kotlin",
        ],
        folder,
    )
    return ["java", "-cp", os.pathsep.join(["built", str(home / "lib/kotlin-stdlib.jar"), path]), "DecodeKt"]


def dart(folder: Path, schemas: list[str]) -> Command:
    generate("dart", folder)
    (folder / "pubspec.yaml").unlink()
    library = folder / "lib"
    shutil.copytree(HERE / "dart", library, dirs_exist_ok=True)
    models = "".join(re.findall(r"part 'model/.*\n", (library / "api.dart").read_text()))
    decoders = "".join(f"'{name}': {name}.fromJson," for name in schemas)
    parts = f"{models} part 'api_helper.dart'; part 'decode.dart';"
    head = "library openapi.api; import 'dart:convert'; import 'dart:io';"
    (library / "main.dart").write_text(f"// @dart=2.18\n{head} {parts} final decoders = {{ {decoders} }};")
    return ["dart", "--enable-asserts", library / "main.dart"]


LANGUAGES: dict[str, Callable[[Path, list[str]], Command]] = {
    language.__name__: language for language in (typescript, python, python_client, go, kotlin, dart)
}


def essence(value: Any) -> Any:
    """Without what a client may write for a field that was absent: null, or an empty list."""
    if isinstance(value, dict):
        return {key: essence(field) for key, field in value.items() if field not in (None, [])}
    if isinstance(value, list):
        return [essence(item) for item in value]
    return value


def main() -> None:
    with serving([TABLERO, "--service-key", SERVICE_KEY]) as server:
        replies = collect(server.port)
    lines = "".join(f"{schema} {json.dumps(reply)}\n" for schema, reply in replies)
    schemas = sorted({schema for schema, _ in replies})
    for name in sys.argv[1:] or LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            driver = LANGUAGES[name](Path(folder), schemas)
            decoded = run(driver, Path(folder), lines).splitlines()
        for (schema, reply), line in zip(replies, decoded, strict=True):
            require(essence(json.loads(line)) == essence(reply), f"{name} keeps a {schema}:\n{reply}\n{line}")
        print(f"{name} decoded {len(replies)} replies of {len(schemas)} kinds", flush=True)


if __name__ == "__main__":
    main()
