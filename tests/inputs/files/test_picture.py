import io

import pytest
from PIL import ExifTags, Image

from inputs.files.file import File
from inputs.files.picture import without_metadata

MARKER = b"Kalye-Mabini-12"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("place", ["exif", "xmp", "comment", "icc_profile", "after the end"])
def test_a_kept_picture_has_only_its_pixels(kind, place):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = MARKER
    saved = io.BytesIO()
    Image.new("RGB", (40, 20), "teal").save(saved, kind, **{place: exif if place == "exif" else MARKER})
    data = saved.getvalue() + (MARKER if place == "after the end" else b"")
    kept = without_metadata(File("file", f"photo.{kind.lower()}", data))
    image = Image.open(io.BytesIO(kept.data))
    assert MARKER not in kept.data and not image.getexif() and "icc_profile" not in image.info
    assert image.size == ((20, 40) if place == "exif" else (40, 20))
    assert without_metadata(kept) == kept
