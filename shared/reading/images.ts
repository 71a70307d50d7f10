import { imageSize } from 'image-size';
import type { Picture } from '../domain/mail.ts';
import { Unreadable } from './documents/unreadable.ts';
import type { ShownImage } from './html.ts';
import { PICTURE_LIMITS, pastLimit } from './limits.ts';
import { bufferOf } from './sniff.ts';

const DECORATION_NAME = /(?:^|[^a-z])(?:logos?|banner|icon|signature?|facebook|linkedin|instagram)(?:[^a-z]|$)/i;
const LOGO = { width: 320, height: 240 };
const BANNER = { width: 800, height: 200 };
/** A screenshot stands in for the order, so little text comes before it. A signature's banner follows the message. */
const MESSAGE_CHARACTERS = 200;

const END_MARKS: Partial<Record<Picture['format'], string>> = { png: 'IEND', jpeg: '\xff\xd9', gif: '\0;', webp: '' };

/** The picture in an image file, or nothing for a logo. `shown` is how the mail's HTML shows it. */
export async function pictureOf(
  bytes: Uint8Array,
  name: string,
  shown?: ShownImage,
): Promise<Omit<Picture, 'name'> | undefined> {
  const { width, height, type, orientation } = imageSize(bytes);
  if (isDecoration(name.slice(name.lastIndexOf('/') + 1), width, height, shown)) return undefined;
  const format = (type === 'jpg' ? 'jpeg' : type) as Picture['format'];
  const endMark = END_MARKS[format];
  if (endMark === undefined) throw new Unreadable('only PNG, JPEG, GIF and WebP images can be read');
  if (!bufferOf(bytes).includes(endMark, 0, 'latin1')) throw new Unreadable('it is cut short');
  if (Math.max(width, height) <= PICTURE_LIMITS.pixels && bytes.length <= PICTURE_LIMITS.image.bytes) {
    return { format, pages: 1, bytes };
  }
  if (width * height > PICTURE_LIMITS.megapixels * 1e6)
    throw new Unreadable(pastLimit(PICTURE_LIMITS.megapixels, 'megapixels'));
  const { scaledDown } = await import('./scale.ts');
  return { format: 'jpeg', pages: 1, bytes: scaledDown(bytes, orientation) };
}

function isDecoration(name: string, width: number, height: number, shown?: ShownImage): boolean {
  const fits = (box: typeof LOGO, scale = 1): boolean => width * scale <= box.width && height * scale <= box.height;
  if (fits(LOGO) || Math.min(width, height) < 16) return true;
  // Whatever its name or place, an image as large as a photo or a scanned page may be one.
  if (Math.min(width, height) > 1200) return false;
  if (DECORATION_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1 $2')) && Math.min(width, height) <= 600) return true;
  if (!shown) return false;
  const scale = shown.width / width || shown.height / height || 1;
  return fits(LOGO, scale) || (fits(BANNER, scale) && (shown.linked || shown.charactersBefore > MESSAGE_CHARACTERS));
}
