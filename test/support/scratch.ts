import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder for the whole run, in which test files share what is slow to make. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'freight-intake-test-'));
  provide('scratch', folder);
  return () => rmSync(folder, { recursive: true });
}
