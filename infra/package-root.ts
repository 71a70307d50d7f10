import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of package.json. This file and the bundles in dist/ both lie one folder below it. */
export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));

export const BUNDLED_CASES = join(PACKAGE_ROOT, 'shared/benchmark/cases');
