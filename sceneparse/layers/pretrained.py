"""Loads a model with transformers, without ever running code that comes with it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sceneparse.errors import first_line, suggest
from sceneparse.layers.errors import LayerError
from sceneparse.spec.schema_pb2 import BackboneParameter

_IMAGENET = {"image_mean": [0.485, 0.456, 0.406], "image_std": [0.229, 0.224, 0.225]}


@dataclass(frozen=True)
class Pretrained:
    model: Any
    mean: list[float]  # of RGB from 0 to 1
    deviation: list[float]
    found: BackboneParameter  # the folder or revision that leads to this very model


def load_pretrained(settings: BackboneParameter) -> Pretrained:
    try:
        import transformers
        from transformers.utils import cached_file, logging
    except ImportError:
        raise LayerError("it needs transformers. Run `pip install transformers`.", "type") from None
    name, revision = settings.model, settings.revision or None
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        folder = Path(cached_file(name, "config.json", revision=revision) or "").parent
        found = (
            BackboneParameter(model=str(folder.resolve()))
            if Path(name).is_dir()
            else BackboneParameter(revision=folder.name)
        )
        safely = {"revision": found.revision or None, "trust_remote_code": False}
        config = transformers.AutoConfig.from_pretrained(name, **safely)
        _check_stages(settings, getattr(config, "stage_names", []))
        config.out_features = list(settings.stage)
        # AutoBackbone would ask the hub about every name, even a folder's or a cached one.
        model, report = transformers.MODEL_FOR_BACKBONE_MAPPING[type(config)].from_pretrained(
            name, config=config, use_safetensors=True, dtype="float32", output_loading_info=True, **safely
        )
        stated = cached_file(
            name,
            "preprocessor_config.json",
            revision=safely["revision"],
            _raise_exceptions_for_missing_entries=False,
        )
    except LayerError:
        raise
    except Exception as error:  # The hub's errors share no closer base.
        problem = f'"{name}" could not be loaded ({first_line(error).rstrip(".")}).'
        advice = (
            "Check the name and the network, or give a folder. It needs safetensors, and no code of its own."
        )
        raise LayerError(f"{problem} {advice}", "backbone_param", "model") from None
    if missing := [key for key in report["missing_keys"] if "norm" not in key]:  # A backbone adds some norms.
        raise LayerError(
            f'"{name}" has no weights for {min(missing)}. Choose another.', "backbone_param", "model"
        )
    scaling = {**_IMAGENET, **(json.loads(Path(stated).read_bytes()) if stated else {})}
    return Pretrained(model.eval(), scaling["image_mean"], scaling["image_std"], found)


def _check_stages(settings: BackboneParameter, known: list[str]) -> None:
    if not known:
        raise LayerError(
            f'transformers has no backbone for "{settings.model}". Choose another.', "backbone_param", "model"
        )
    for stage in [*settings.stage, *filter(None, [settings.train_from])]:
        if stage not in known:
            raise LayerError(f'it has no stage "{stage}". {suggest(stage, known)}', "backbone_param", "stage")
    if list(settings.stage) != [stage for stage in known if stage in settings.stage]:
        raise LayerError("list each stage once, earliest first.", "backbone_param", "stage")
