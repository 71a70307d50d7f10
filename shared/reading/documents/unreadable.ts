/** A file that cannot be read. The message ends the sentence "X was not read: …" and holds none of the file's text. */
export class Unreadable extends Error {
  override name = 'Unreadable';
}

export const PASSWORD_PROTECTED = 'it is protected by a password';
export const DAMAGED_PAGE = 'one of its pages is damaged';

/** Runs a parser. Its own errors may quote the file, so none of them gets out, not even as a cause. */
export async function parsing<T>(kind: string, parse: () => T | Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    const locked = /password|encrypt/i.test(String(error));
    throw new Unreadable(locked ? PASSWORD_PROTECTED : `it is damaged, or is no ${kind}`);
  }
}
