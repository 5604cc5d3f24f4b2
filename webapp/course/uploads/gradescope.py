"""Reads the students' names from the metadata of a Gradescope export."""

from base64 import b64decode

import yaml

from webapp.course.uploads.archives import LimitError, Quota

MAX_DEPTH, MAX_GROUP, MAX_NAME = 50, 20, 200
# An item costs far more time and memory than its text does, so it counts as this many bytes.
ITEM_BYTES = 32


# This loader builds only strings, lists and dicts, whatever the tags say. The one in C is faster.
class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    pass


# Ruby may write a name with accents in base 64.
for _tag in ("!binary", "tag:yaml.org,2002:binary"):
    _Loader.add_constructor(
        _tag, lambda loader, node: b64decode(loader.construct_scalar(node)).decode(errors="replace")
    )


def submitters(data: bytes, quota: Quota) -> dict[str, list[str]]:
    """Maps each submission to its students' names. Empty if the data is damaged or too large."""
    try:
        _check_size(data, quota)
        metadata = yaml.load(data, _Loader)  # noqa: S506 (see _Loader)
    except (yaml.YAMLError, ValueError, RecursionError, LimitError):
        return {}
    if not isinstance(metadata, dict):
        return {}
    return {folder: _names(_field(entry, "submitters")) for folder, entry in metadata.items()}


def _check_size(data: bytes, quota: Quota) -> None:
    quota.spend(len(data))
    depth = 0
    for event in yaml.parse(data, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        quota.spend(ITEM_BYTES)
        if depth > MAX_DEPTH:  # The loader is recursive, and the one in C would crash.
            raise ValueError


def _names(group: object) -> list[str]:
    if not isinstance(group, list) or len(group) > MAX_GROUP:
        return []
    names = (_field(each, "name") or _field(each, "email") or _field(each, "sid") for each in group)
    return [name[:MAX_NAME] if isinstance(name, str) else "" for name in names]


def _field(entry: object, key: str) -> object:
    """Ruby writes a key with a colon before it."""
    return entry.get(f":{key}", entry.get(key)) if isinstance(entry, dict) else None
