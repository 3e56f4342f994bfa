"""Photo files to label files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import ExifTags, Image

from sceneparse.data.images import is_image, read_photo
from sceneparse.data.pairing import composed
from sceneparse.data.segment_files import find_segments, read_segments
from sceneparse.errors import UserError
from sceneparse.evaluation.pictures import mask_image, overlay
from sceneparse.files import replacing
from sceneparse.inference.predictor import Predictor
from sceneparse.threads import map_ahead


@dataclass(frozen=True)
class Job:
    photo: Path
    labels: Path
    overlay: Path
    segments: Path | None


def plan(inputs: Sequence[Path], out: Path, segments: Path | None = None) -> list[Job]:
    """Refuses to overwrite any file but an earlier result, or one result with another."""
    photos = {photo.resolve(): photo for given in inputs for photo in _photos_in(given)}
    jobs: dict[str, Job] = {}
    for photo in photos.values():
        is_own_file = segments and segments.is_file() and len(photos) == 1
        own = find_segments(segments, photo.stem) if segments and not is_own_file else segments
        job = Job(photo, out / f"{photo.stem}.png", out / f"{photo.stem}.overlay.jpg", own)
        for result in (job.labels, job.overlay):
            if result.resolve() in photos or (result.exists() and not _is_result(result)):
                raise UserError(
                    f"a result would overwrite this file. Choose an --out other than {out}.", result
                )
        if (other := jobs.setdefault(composed(photo.stem).casefold(), job)) is not job:
            raise UserError(f"it and {other.photo} would both be saved as {job.labels}. Rename one.", photo)
    return list(jobs.values())


def label_all(predictor: Predictor, jobs: Sequence[Job], workers: int) -> Iterator[Job | UserError]:
    """Each finished job in order, or why its photo could not be read."""

    def label(job: Job) -> Job | UserError:
        try:
            photo = read_photo(job.photo)
            own = read_segments(job.segments, photo.shape[:2]).ids if job.segments else None
        except UserError as error:
            return error
        labels = predictor.classes.to_indices(predictor(photo, own))
        with replacing(job.labels) as temporary:
            mask_image(labels, predictor.classes).save(temporary, compress_level=1, exif=_signature())
        with replacing(job.overlay) as temporary:
            overlay(photo, labels, predictor.classes).save(temporary, quality=90, exif=_signature())
        return job

    return map_ahead(label, jobs, workers)


def _signature() -> Image.Exif:
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = "sceneparse"
    return exif


def _is_result(path: Path) -> bool:
    with suppress(OSError), Image.open(path) as image:
        return dict(image.getexif()) == dict(_signature())
    return False


def _photos_in(given: Path) -> list[Path]:
    if not given.exists():
        raise UserError("no such photo or folder. Check the path.", given)
    if not given.is_dir():
        return [given]
    if found := [path for path in sorted(given.iterdir()) if is_image(path)]:
        return found
    raise UserError("this folder holds no photos. Name the folder that they are directly in.", given)
