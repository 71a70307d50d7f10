#!/usr/bin/env node
// Node 20 runs no TypeScript, so this starts a bundle, and first builds it if any of its sources has changed.
import module from 'node:module';
import { freshBuild } from '../build/fresh.js';

module.enableCompileCache?.();
await import(await freshBuild('main'));
