"""What scripts depend on. surface.txt only ever gains lines."""

import inspect
import json
import unittest
from pathlib import Path

from support import SLOW

import assay


def describe(name, thing):
    if not inspect.isfunction(thing):
        return [name]
    return [name] + [
        f"{name}: {parameter.replace(annotation=parameter.empty)}"
        + ("" if parameter.kind == parameter.KEYWORD_ONLY else f" at {position}")
        for position, parameter in enumerate(inspect.signature(thing).parameters.values())
        if parameter.name != "self"
    ]


def list_python():
    for name in assay.__all__:
        yield from describe(f"assay.{name}", getattr(assay, name))
    for kind in assay.Trial, assay.Table, assay.Chart:
        for name, member in inspect.getmembers(kind):
            if not name.startswith("_"):
                yield from describe(f"assay.{kind.__name__}.{name}", member)


def list_introspected():
    import gi
    from gi.repository import Assay

    for info in gi.Repository.get_default().get_infos("Assay"):
        is_class = hasattr(info, "get_methods")
        for function in info.get_methods() if is_class else [info]:
            owner = f"{info.get_name()}." if is_class else ""
            arguments = ", ".join(argument.get_name() for argument in function.get_arguments())
            yield f"Assay.{owner}{function.get_name()}({arguments})"
    yield from (f"Assay.Options: {spec.name}" for spec in Assay.Options.list_properties())


class Surface(unittest.TestCase):
    maxDiff = None

    def test_nothing_listed_is_lost(self):
        listed = Path(__file__).with_name("surface.txt").read_text().splitlines()
        self.assertEqual(set(listed) - {*list_python(), *list_introspected()}, set())

    def test_introspection_alone(self):
        from gi.repository import Assay, GLib

        view = Assay.View.open(str(SLOW), Assay.Options())
        self.assertIsInstance(view.get_trial(), Assay.Trial)
        table = view.rank(Assay.Options(n=3, stat="max"))
        self.assertEqual(table.read_numbers("calls").get_size(), 3 * 8)
        self.assertIsNone(table.read_numbers("no such column"))
        self.assertEqual(json.loads(table.to_json(99, 1)), [])
        self.assertIsInstance(table.make_chart(), Assay.Chart)
        self.assertRaises(GLib.Error, view.rank, Assay.Options(n=-1))
        self.assertGreater(view.rank(Assay.Options()).get_n_rows(), 10)
        self.assertEqual(view.cluster(Assay.Options(k_means=0)).get_n_rows(), 4)
        self.assertEqual(Assay.make_table("efficiency", [view], Assay.Options()).get_n_rows(), 1)
        self.assertRaises(GLib.Error, Assay.make_table, "no-such", [view], Assay.Options())
        self.assertRaises(GLib.Error, Assay.make_table, "heat-map", [view], Assay.Options())
