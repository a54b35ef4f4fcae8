// Runs property tests for longer, from new seeds: npx vitest run --config test/faults/longer-fuzz.config.ts [FILE…]
import { mergeConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default mergeConfig(usual, { test: { setupFiles: 'test/faults/longer-fuzz.ts', testTimeout: 0 } });
