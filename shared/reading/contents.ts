import type { Part, Picture, Unread } from '../domain/mail.ts';
import { Unreadable } from './documents/unreadable.ts';
import { LIMITS, PICTURE_LIMITS, pastBytes, pastLimit, TOO_MUCH_TEXT, TOO_MUCH_UNPACKED } from './limits.ts';

/** What has been read of one message so far. It keeps names unique, and throws `Unreadable` past a limit. */
export class Contents {
  readonly parts: Part[] = [];
  readonly pictures: Picture[] = [];
  readonly unread: Unread[] = [];
  readonly files: string[] = [];
  private readonly names = new Set<string>();
  private characters = 0;
  private fileCount = 0;
  private bytes = 0;

  /** Grows with everything that is read, or is known to be unread. */
  get count(): number {
    return this.parts.length + this.pictures.length + this.unread.length;
  }

  /** Whatever goes wrong with one file leaves that file unread, and the rest of the message stands. */
  async attempt(name: string, read: () => Promise<void> | void): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.unread.push({ name, why: error.message });
    }
  }

  /** Whether there is room for one more file. A message that is too large as a whole is held at once. */
  admitFile(name: string): boolean {
    if (this.unread.some(({ why }) => why === TOO_MUCH_TEXT || why === TOO_MUCH_UNPACKED)) return false;
    this.fileCount += 1;
    if (this.fileCount === LIMITS.files + 1)
      this.unread.push({ name, why: pastLimit(LIMITS.files, 'files in a message') });
    return this.fileCount <= LIMITS.files;
  }

  countBytes(size: number): void {
    if (size > LIMITS.fileBytes) throw new Unreadable(pastBytes(LIMITS.fileBytes, 'for a file'));
    this.bytes += size;
    if (this.bytes > LIMITS.unpackedBytes) throw new Unreadable(TOO_MUCH_UNPACKED);
  }

  addPart(part: Part): void {
    if (!part.text.trim()) return;
    if (this.characters + part.text.length > LIMITS.characters) {
      throw new Unreadable(TOO_MUCH_TEXT);
    }
    this.characters += part.text.length;
    this.parts.push({ ...part, name: this.unique(part.name) });
  }

  /** The body as a winmail.dat or a signed mail holds it. It is the body if the mail has none, and is not read twice. */
  addBodyCopy(copy: Part): void {
    const body = this.parts.find(({ name }) => name === 'body');
    if (body?.text.replace(/\s/g, '') === copy.text.replace(/\s/g, '')) return;
    this.addPart(body ? copy : { name: 'body', text: copy.text });
  }

  addPicture(picture: Picture): void {
    const isScan = picture.format === 'pdf';
    const kind = isScan ? 'scan' : 'image';
    const { count, bytes } = PICTURE_LIMITS[kind];
    if (picture.bytes.length > bytes) throw new Unreadable(pastBytes(bytes, `for one ${kind}`));
    if (this.pictures.filter(({ format }) => (format === 'pdf') === isScan).length >= count) {
      throw new Unreadable(pastLimit(count, `${kind}s in a message`));
    }
    if (
      this.pictures.reduce((sum, each) => sum + each.bytes.length, picture.bytes.length) > PICTURE_LIMITS.totalBytes
    ) {
      throw new Unreadable(pastBytes(PICTURE_LIMITS.totalBytes, 'of scans and images in a message'));
    }
    this.pictures.push({ ...picture, name: this.unique(picture.name) });
  }

  private unique(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.names.has(name); copy++) name = `${wanted} (${copy})`;
    this.names.add(name);
    return name;
  }
}
