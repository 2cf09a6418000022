# Starts a grader. Whichever of NAMES it imports and Python does not find is the solution.
import os
import sys
from importlib.machinery import ModuleSpec


def run(file, scope):
    scope["__file__"] = path = os.path.join(os.path.dirname(__file__), file)
    text = globals().get("SOURCES", {}).get(file) or open(path, "rb").read()
    exec(compile(text, path, "exec"), scope)


class Solution:
    def find_spec(name, path=None, target=None):
        return ModuleSpec(name, Solution) if name in NAMES else None

    def create_module(spec):
        return None

    def exec_module(module):
        run(SOLUTION, vars(module))


sys.meta_path.append(Solution)
run(GRADER, {"__name__": "__main__"})
