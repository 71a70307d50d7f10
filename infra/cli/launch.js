#!/usr/bin/env node
// Node 20 runs no TypeScript, so this starts a bundle, and first builds it if any of its sources has changed.
import module from 'node:module';
import { freshBuild } from '../build/fresh.js';

module.enableCompileCache?.();
const main = await freshBuild().catch((error) => {
  console.error(error.code === 'ERR_MODULE_NOT_FOUND' ? 'Packages are missing. Run "npm ci" first.' : error.message);
  process.exit(1);
});
await import(main);
