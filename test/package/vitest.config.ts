import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

const TEN_MINUTES = 600_000;

export default defineConfig({
  test: {
    env: base.test?.env,
    include: ['test/package/*.check.ts'],
    reporters: ['verbose'],
    testTimeout: TEN_MINUTES,
    hookTimeout: TEN_MINUTES,
  },
});
