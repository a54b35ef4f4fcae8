import { expect, test } from 'vitest';
import { verbsPage } from './verbs-page.ts';

test('the reference page says what the verbs’ schemas say', async () => {
  await expect(verbsPage()).toMatchFileSnapshot('../../docs/verbs.md');
});
