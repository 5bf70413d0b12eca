"""A photo, cut down to the frame on a sheet."""

from io import BytesIO

from PIL import Image, ImageOps

SIZE = (288, 360)
_MAX_PIXELS = 4096 * 4096
# Faces are nearer the top.
_CENTRE = (0.5, 0.25)


def make(photo: bytes) -> bytes | None:
    """A JPEG without the photo's metadata, or None if the photo cannot be read."""
    try:
        with Image.open(BytesIO(photo), formats=("JPEG", "PNG", "WEBP")) as image:
            # A camera's JPEG is read at a fraction of its size.
            image.draft(None, (max(SIZE) * 2, max(SIZE) * 2))
            if image.width * image.height > _MAX_PIXELS:
                return None
            cut = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), SIZE, centering=_CENTRE)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    portrait, file = Image.new("RGB", SIZE, "white"), BytesIO()
    portrait.paste(cut, mask=cut)
    portrait.save(file, "JPEG", quality=88)
    return file.getvalue()
