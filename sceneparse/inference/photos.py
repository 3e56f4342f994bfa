"""Photo files to label files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sceneparse.data.images import read_photo
from sceneparse.errors import UserError
from sceneparse.evaluation.pictures import overlay, palette_image
from sceneparse.files import replacing
from sceneparse.inference.predictor import Predictor
from sceneparse.threads import map_ahead

# Some of these cannot be read. They are listed so that they are refused by name, not passed over.
_PHOTO_SUFFIXES = {
    *(".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".ppm", ".pgm"),
    *(".avif", ".heic", ".heif"),
}


@dataclass(frozen=True)
class Job:
    photo: Path
    labels: Path
    overlay: Path


def plan(inputs: Sequence[Path], out: Path) -> list[Job]:
    """Refuses to overwrite a photo, or one result with another."""
    photos = {photo.resolve(): photo for given in inputs for photo in _photos_in(given)}
    jobs: dict[str, Job] = {}
    for photo in photos.values():
        job = Job(photo, out / f"{photo.stem}.png", out / f"{photo.stem}.overlay.jpg")
        for result in (job.labels, job.overlay):
            if result.resolve() in photos:
                raise UserError(
                    f"a result would overwrite this photo. Choose an --out other than {out}.", result
                )
        if (other := jobs.setdefault(photo.stem.casefold(), job)) is not job:
            raise UserError(f"it and {other.photo} would both be saved as {job.labels}. Rename one.", photo)
    return list(jobs.values())


def label_all(predictor: Predictor, jobs: Sequence[Job], workers: int) -> Iterator[Job | UserError]:
    """Each finished job in order, or why its photo could not be read."""

    def label(job: Job) -> Job | UserError:
        try:
            photo = read_photo(job.photo)
        except UserError as error:
            return error
        labels = predictor(photo)
        with replacing(job.labels) as temporary:
            palette_image(labels, predictor.classes).save(temporary, compress_level=1)
        with replacing(job.overlay) as temporary:
            overlay(photo, labels, predictor.classes).save(temporary, quality=90)
        return job

    return map_ahead(label, jobs, workers)


def _photos_in(given: Path) -> list[Path]:
    if not given.exists():
        raise UserError("no such photo or folder. Check the path.", given)
    if not given.is_dir():
        return [given]
    if found := [path for path in sorted(given.glob("[!.]*")) if path.suffix.lower() in _PHOTO_SUFFIXES]:
        return found
    raise UserError("this folder holds no photos. Name the folder that they are directly in.", given)
