"""The files that a Caffe data layer names."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sceneparse.classes import Classes
from sceneparse.data import class_file
from sceneparse.data.dataset import Dataset, Sample
from sceneparse.data.images import read_upright
from sceneparse.data.list_files import listed_pairs
from sceneparse.data.masks import MaskReader
from sceneparse.data.pairing import Pair
from sceneparse.errors import UserError
from sceneparse.spec.net import NetSpec
from sceneparse.spec.schema_pb2 import ImageDataParameter
from sceneparse.spec.stand_in import StandIn
from sceneparse.weights.caffemodel import read_mean_file


def fitted(spec: NetSpec, dataset: Dataset | None) -> NetSpec:
    """The spec, with what its data layer learns from files written into it."""
    if dataset and not any(layer.message.type == "SceneData" for layer in spec.written("test")):
        spec = spec.with_choices(own_reader=True)
    if not (reader := spec.stand_in("test")):
        return spec
    if not (reader.size() or spec.choices.height):
        samples = [sample for split in dataset.splits.values() for sample in split] if dataset else []
        with suppress(UserError, StopIteration):  # Export needs no data.
            first = (
                samples[0].photo if samples else next(x[0] for x in _lines(reader) if isinstance(x, tuple))
            )
            width, height = read_upright(first).size
            spec = spec.with_choices(height=height, width=width)
    if "mean_file" in reader.fields and not (spec.choices.mean_value or reader.is_list):
        path = _locate(reader, reader.fields["mean_file"])
        spec = spec.with_choices(mean_value=read_mean_file(path) if path else [])
    return spec


def listed_classes(reader: StandIn) -> Classes | None:
    path = _list_path(reader).with_name(class_file.NAME)
    return class_file.read_classes(path).classes if path.is_file() else None


def listed_dataset(train: StandIn, test: StandIn | None, classes: Classes, ignored: set[int]) -> Dataset:
    """Validation uses the test phase's list, unless that is the training list or has no labels."""
    if not _has_masks(train):
        raise UserError(
            "training needs masks. Write label_type: PIXEL.", train.source.place("image_data_param")
        )
    read_mask = MaskReader(classes, ignored)
    problems: list[UserError] = []

    def samples(reader: StandIn) -> list[Sample]:
        lines = list(_lines(reader))
        problems.extend(line for line in lines if isinstance(line, UserError))
        return [Sample(line[0].stem, *line, read_mask) for line in lines if not isinstance(line, UserError)]

    splits = {"train": samples(train), "val": [], "test": []}
    if test and test.is_list and _has_masks(test) and _list_path(test) != _list_path(train):
        splits["val"] = samples(test)
    return Dataset(_list_path(train), classes, splits, problems=problems)


def _has_masks(reader: StandIn) -> bool:
    return reader.kind == "DenseImageData" or reader.fields.get("label_type") == ImageDataParameter.PIXEL


def _locate(reader: StandIn, name: str) -> Path | None:
    """From the working folder, as in Caffe, or else from the spec's."""
    return next(
        (path for path in (Path(name), Path(reader.source.file).parent / name) if path.is_file()), None
    )


def _list_path(reader: StandIn) -> Path:
    name = reader.fields.get("source", "")
    if path := reader.is_list and _locate(reader, name):
        return path.resolve()
    raise UserError(
        f'its list, "{name}", is not a file. Correct source, or pass --data DIR.', reader.source.place()
    )


def _lines(reader: StandIn) -> Iterator[Pair | UserError]:
    root, path = reader.fields.get("root_folder", ""), _list_path(reader)

    def locate(name: str) -> Path | None:
        return _locate(reader, root + name) or _locate(reader, str(path.parent / root / name))

    return listed_pairs(path, locate)
