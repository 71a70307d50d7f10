import { PhotonImage, resize, SamplingFilter } from '@cf-wasm/photon/node';
import { PICTURE_LIMITS } from './limits.ts';

/** A sheet of A4 at 200 dots an inch. */
const PIXELS = 4_000_000;
const QUALITY = 85;

/** Turned as its EXIF orientation says, and on white: the new file has neither that tag nor transparency. */
function asShown(image: PhotonImage, orientation: number): PhotonImage {
  const [width, height, from] = [image.get_width(), image.get_height(), image.get_raw_pixels()];
  const [mirrored, flipped] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const onSide = orientation > 4;
  const to = new Uint8Array(from.length).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    const [x, y] = [mirrored ? width - 1 - column : column, flipped ? height - 1 - row : row];
    const place = onSide ? x * height + y : y * width + x;
    const alpha = (from[pixel * 4 + 3] as number) / 255;
    for (let at = 0; at < 3; at++) to[place * 4 + at] = 255 - (255 - (from[pixel * 4 + at] as number)) * alpha;
  }
  return new PhotonImage(to, onSide ? height : width, onSide ? width : height);
}

/** A JPEG that a model takes. */
export function scaledDown(bytes: Uint8Array, orientation = 1): Uint8Array {
  const images: PhotonImage[] = [];
  const kept = (image: PhotonImage): PhotonImage => images[images.push(image) - 1] as PhotonImage;
  try {
    const photo = kept(PhotonImage.new_from_byteslice(bytes));
    const [width, height] = [photo.get_width(), photo.get_height()];
    const scale = Math.min(1, Math.sqrt(PIXELS / (width * height)), PICTURE_LIMITS.pixels / Math.max(width, height));
    const small = kept(resize(photo, Math.floor(width * scale), Math.floor(height * scale), SamplingFilter.Triangle));
    return kept(asShown(small, orientation)).get_bytes_jpeg(QUALITY);
  } finally {
    for (const image of images) image.free();
  }
}
