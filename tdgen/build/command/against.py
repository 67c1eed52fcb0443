"""`--against`: the account of how the planned packages differ from earlier ones."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tdgen.build.plan import Files, Plan
from tdgen.changes.account import Change, StaleHook, changes, rendered, stale_hooks
from tdgen.changes.spec import SPEC_FILE, Spec, from_json, read_spec
from tdgen.diagnostics import error, note


def account(plans: Sequence[Plan], folder: str, form: str) -> bool:
    """Print it, and tell whether anything may break."""
    earlier = Path(folder)
    if not any(earlier.glob("*/_support.py")):
        hint = note("give the folder that followed `tdgen -o`")
        raise error(f"--against: '{folder}' holds no generated dialect", None, hint)
    packages = [f for plan in plans for f in plan.files or () if SPEC_FILE in f.texts]
    if not packages:
        raise error("--against compares dialects, and this run generates none")
    found, stale = list[Change](), list[StaleHook]()
    for old, new in _versions(packages, earlier):
        found += changes(old, new)
        stale += stale_hooks(old, new)
    sys.stdout.write(rendered(found, stale, form))
    return any(change.breaks for change in found)


def _versions(packages: Sequence[Files], earlier: Path) -> list[tuple[Spec, Spec]]:
    pairs, unread = [], []
    for package in packages:
        new = from_json(package.texts[SPEC_FILE])
        assert new is not None
        if old := read_spec(str(earlier / package.folder)):
            pairs.append((old, new))
        elif (earlier / package.folder / "_support.py").exists():
            unread.append(package.folder)
        else:
            pairs.append((Spec(new.dialect, {}), new))
    return pairs + (_from_classes(packages, unread, earlier) if unread else [])


def _from_classes(
    packages: Sequence[Files], names: Sequence[str], earlier: Path
) -> list[tuple[Spec, Spec]]:
    """A package without `spec.json` is imported, and so is the new one."""
    from tdgen.upgrade.introspection import specs_of_folders

    with TemporaryDirectory() as scratch:
        for package in packages:
            for name, text in package.texts.items():
                path = Path(scratch, package.folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
        return specs_of_folders(earlier, Path(scratch), names)
