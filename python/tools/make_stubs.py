"""Writes the stubs of the games' modules from the installed package, whose keywords come from the
rule schemas. A test fails if they are out of date; `scripts/check-python --stubs` runs this.
"""

import inspect
import re
from pathlib import Path
from types import ModuleType

import dicesim

MODULES = (dicesim.snake, dicesim.dice, dicesim.card, dicesim.script)
# Each group of imports, in their order.
IMPORTS = (
    {"collections.abc": "Iterable Mapping", "typing": "Literal"},
    {
        "._result": "Result",
        "._strategy": "Strategy",
        "._tuning": "Tuning",
        "._types": "Argument Chart Many Numbers Pairs Path Player Script ShowProgress Wants",
    },
)


def function_stub(name: str, signature: inspect.Signature) -> str:
    lines: list[str] = []
    for parameter in signature.parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any("*" in line for line in lines):
            lines.append("*")
        star = "*" if parameter.kind is parameter.VAR_POSITIONAL else ""
        default = "" if parameter.default is parameter.empty else " = ..."
        lines.append(f"{star}{parameter.name}: {parameter.annotation}{default}")
    parameters = "".join(f"    {line},\n" for line in lines)
    return (
        f"def {name}({parameters and chr(10)}{parameters}) -> {signature.return_annotation}: ...\n"
    )


def stub_of(module: ModuleType) -> str:
    body = "".join(
        function_stub(name, inspect.signature(getattr(module, name))) for name in module.__all__
    )
    used = set(re.findall(r"\w+", body))
    parts = ["# Written by python/tools/make_stubs.py, from the rule schemas.\n"]
    for group in IMPORTS:
        found = {home: sorted(used.intersection(names.split())) for home, names in group.items()}
        parts.append(
            "".join(f"from {home} import {', '.join(at)}\n" for home, at in found.items() if at)
        )
    return "\n".join(part for part in [*parts, body] if part)


def stub_name(module: ModuleType) -> str:
    return module.__name__.rpartition(".")[2] + ".pyi"


if __name__ == "__main__":
    for each in MODULES:
        (Path(__file__).parents[1] / "dicesim" / stub_name(each)).write_text(stub_of(each))
