// Builds what a package ships: the command line, and the construct with its types. npm runs this after an install
// in the checkout, before `npm pack`, and for a git URL.
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { freshBuild } from './fresh.js';

// `npx` runs it too, but the launcher builds what it needs by itself.
if (process.env.npm_command === 'exec') process.exit();
if (['pack', 'publish'].includes(process.env.npm_command)) rmSync('dist', { recursive: true, force: true });

await freshBuild();
const { build } = await import('esbuild');
const options = { bundle: true, format: 'esm', platform: 'node', target: 'node20', packages: 'external' };
await build({ ...options, entryPoints: ['infra/stack/index.ts'], outfile: 'dist/index.js' });
// `npm ci --omit=dev` has no compiler, and needs no types.
if (existsSync('node_modules/typescript')) execSync('tsc -p infra/build/tsconfig.types.json', { stdio: 'inherit' });
