#!/usr/bin/env python3
"""Writes a release's public API as Rust that compiles only while all of it still works.

It reads rustdoc's JSON, and prints tests/release/api.rs. CONTRIBUTING.md says when to run it.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Traits that the compiler implements, and that stable Rust cannot name.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}
PRELUDE = {"AsRef", "Clone", "Copy", "Default", "Eq", "ExactSizeIterator", "FnMut", "From", "Into"}
PRELUDE |= {"IntoIterator", "Iterator", "Option", "Ord", "PartialEq", "PartialOrd", "Send"}
PRELUDE |= {"String", "Sync", "Unpin", "Vec"}

HEAD = """\
//! The public API of {release}, written by `scripts/list_api.py`. Never edit it: a line that stops
//! compiling is a user's program that would.

#![expect(dead_code, reason = "it is compiled, never run")]
#![expect(clippy::all, reason = "it is generated")]

use hyperreach as h;"""


class Listing:
    def __init__(self, crate: Json) -> None:
        self.index: Json = crate["index"]
        self.paths: Json = crate["paths"]
        self.public = dict(self.walk(self.item(crate["root"]), "h"))
        self.owner = ""

    def item(self, number: int) -> Json:
        found: Json = self.index[str(number)]
        return found

    def walk(self, module: Json, prefix: str) -> Iterator[tuple[int, str]]:
        """Every item that the module offers, with the path that a user writes."""
        for item in map(self.item, module["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                item, name = self.item(use["id"]), use["name"]
                if use["is_glob"]:
                    yield from self.walk(item, prefix)
                    continue
            if "module" in item["inner"]:
                yield from self.walk(item, f"{prefix}::{name}")
            else:
                yield item["id"], f"{prefix}::{name}"

    def path(self, path: Json) -> str:
        name = self.public.get(path["id"])
        if name is None:
            found: list[str] = self.paths[str(path["id"])]["path"]
            crate, module, last = found[0], found[1], found[-1]
            name = f"std::{module}::{last}" if crate in {"core", "alloc", "std"} else None
            name = last if last in PRELUDE else name or f"{crate.removesuffix('_core')}::{last}"
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Json | None) -> str:
        match arguments:
            case {"parenthesized": {"inputs": inputs, "output": output}}:
                return f"({', '.join(map(self.type, inputs))}){self.returns(output)}"
            case {"angle_bracketed": {"args": given, "constraints": constraints}}:
                parts = [each.get("lifetime") or self.type(each["type"]) for each in given]
                for each in constraints:
                    parts.append(
                        f"{each['name']} = {self.type(each['binding']['equality']['type'])}"
                    )
                return f"<{', '.join(parts)}>" if parts else ""
        return ""

    def bounds(self, bounds: list[Json]) -> str:
        traits = (
            each.get("outlives") or self.path(each["trait_bound"]["trait"]) for each in bounds
        )
        return " + ".join(traits)

    def returns(self, output: Json | None) -> str:
        return f" -> {self.type(output)}" if output else ""

    def type(self, written: Json) -> str:
        match written:
            case {"generic": "Self"}:
                return self.owner
            case {"generic": str(name)} | {"primitive": str(name)}:
                return name
            case {"resolved_path": path}:
                return self.path(path)
            case {"borrowed_ref": {"lifetime": lifetime, "is_mutable": mutable, "type": inner}}:
                return f"&{f'{lifetime} ' if lifetime else ''}{'mut ' * mutable}{self.type(inner)}"
            case {"slice": inner}:
                return f"[{self.type(inner)}]"
            case {"array": {"type": inner, "len": length}}:
                return f"[{self.type(inner)}; {length}]"
            case {"tuple": parts}:
                return f"({', '.join(map(self.type, parts))})"
            case {"impl_trait": bounds}:
                return f"impl {self.bounds([each for each in bounds if 'use' not in each])}"
            case {"dyn_trait": {"traits": traits}}:
                return f"dyn {' + '.join(self.path(each['trait']) for each in traits)}"
        raise SystemExit(f"error: cannot write the type {written}")

    def generics(self, generics: Json, outer: list[str]) -> str:
        if generics["where_predicates"]:
            raise SystemExit(f"error: cannot write the bounds {generics}")
        parameters = list(outer)
        for each in generics["params"]:
            kind = each["kind"].get("type")
            if kind is None:
                parameters.append(each["name"])
            elif not kind["is_synthetic"]:
                parameters.append(f"{each['name']}: {self.bounds(kind['bounds'])}")
        return f"<{', '.join(parameters)}>" if parameters else ""

    def function(self, name: str, function: Json, lifetimes: list[str]) -> str:
        inputs = [(each.replace("self", "it"), kind) for each, kind in function["sig"]["inputs"]]
        generics = self.generics(function["generics"], lifetimes)
        result = self.returns(function["sig"]["output"])
        declared = [f"{each}: {self.type(kind)}" for each, kind in inputs]
        # Only a method's result borrows from its first argument without saying so.
        if declared and declared[0].startswith("it: &") and any("&" in d for d in declared[1:]):
            generics = f"<'it, {generics[1:]}" if generics else "<'it>"
            declared[0] = declared[0].replace("&", "&'it ", 1)
            result = result.replace("&'", "\0").replace("&", "&'it ").replace("\0", "&'")
            result = result.replace("'_", "'it")
        call = f"{name}({', '.join(each for each, _ in inputs)})"
        const = "const " * function["header"]["is_const"]
        return f"{const}fn f{generics}({', '.join(declared)}){result} {{ {call} }}"

    def fields(self, numbers: list[int | None]) -> list[tuple[str, str]]:
        found = [self.item(number) for number in numbers if number is not None]
        return [(each["name"], self.type(each["inner"]["struct_field"])) for each in found]

    def shape(self, name: str, item: Json, kind: Any, generics: str) -> Iterator[str]:
        """Reads each field of a struct or a variant, and builds one if a user can."""
        numbers: list[int | None] = []
        hidden = False
        match kind:
            case {"plain": fields} | {"struct": fields}:
                numbers, hidden = fields["fields"], fields["has_stripped_fields"]
            case {"tuple": numbers}:
                hidden = None in numbers
        fields = self.fields(numbers)
        if not hidden and "non_exhaustive" not in item["attrs"]:
            declared = ", ".join(f"_{field}: {kind}" for field, kind in fields)
            given = ", ".join(f"{field}: _{field}" for field, _ in fields)
            yield f"fn f{generics}({declared}) -> {self.owner} {{ {name} {{ {given} }} }}"
            return
        for field, kind in fields:
            read = f"match it {{ {name} {{ {field}: x, .. }} => x,"
            read += " _ => panic!() }" if "variant" in item["inner"] else " }"
            yield f"fn f{generics}(it: &{self.owner}) -> &{kind} {{ {read} }}"

    def implementations(self, name: str, numbers: list[int], generics: list[str]) -> Iterator[str]:
        for block in (self.item(number)["inner"]["impl"] for number in numbers):
            trait = block["trait"]
            if block["blanket_impl"] or block["is_negative"]:
                continue
            members = [self.item(number) for number in block["items"]]
            if trait is None:
                for member in members:
                    yield from self.lines(f"{name}::{member['name']}", member, generics)
            elif trait["path"].rpartition("::")[2] not in UNSTABLE_TRAITS:
                yield self.implements(block, members)

    def implements(self, block: Json, members: list[Json]) -> str:
        bound = self.path(block["trait"])
        types = [each for each in members if "assoc_type" in each["inner"]]
        known = ", ".join(
            f"{t['name']} = {self.type(t['inner']['assoc_type']['type'])}" for t in types
        )
        if known:
            bound = f"{bound[:-1]}, {known}>" if bound.endswith(">") else f"{bound}<{known}>"
        generics = self.generics(block["generics"], [])
        checked = f"<{generics[1:-1]}, T: {bound}>" if generics else f"<T: {bound}>"
        return f"fn f{generics}() {{ fn is{checked}() {{}} is::<{self.type(block['for'])}>() }}"

    def lines(self, name: str, item: Json, lifetimes: list[str]) -> Iterator[str]:
        [(kind, inner)] = item["inner"].items()
        if kind == "function":
            yield self.function(name, inner, lifetimes)
        elif kind in {"constant", "assoc_const"}:
            yield f"const C: {self.type(inner['type'])} = {name};"
        elif kind == "type_alias":
            generics = ", ".join(each["name"] for each in inner["generics"]["params"])
            yield f"fn f<{generics}>(it: {self.type(inner['type'])}) -> {name}<{generics}> {{ it }}"
        elif kind in {"struct", "enum"}:
            lifetimes = [each["name"] for each in inner["generics"]["params"]]
            generics = self.generics(inner["generics"], [])
            self.owner = name + generics
            variants = [self.item(number) for number in inner.get("variants", [])]
            if kind == "struct":
                yield from self.shape(name, item, inner["kind"], generics)
            elif "non_exhaustive" not in item["attrs"]:
                patterns = " | ".join(f"{name}::{each['name']} {{ .. }}" for each in variants)
                yield f"fn f{generics}(it: {self.owner}) {{ let ({patterns}) = it; }}"
            for each in variants:
                form = each["inner"]["variant"]["kind"]
                yield from self.shape(f"{name}::{each['name']}", each, form, generics)
            yield from self.implementations(name, inner["impls"], lifetimes)
        else:
            raise SystemExit(f"error: cannot write {name}, a {kind}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="target/doc/hyperreach.json")
    parser.add_argument("release", help="the release's commit")
    args = parser.parse_args()
    listing = Listing(json.loads(args.json.read_text(encoding="utf-8")))
    print(HEAD.format(release=args.release))
    for number, name in sorted(listing.public.items(), key=lambda pair: pair[1]):
        print(f"\n// {name.removeprefix('h::')}")
        for line in listing.lines(name, listing.item(number), []):
            print(f"const _: () = {{ {line} }};")


if __name__ == "__main__":
    main()
