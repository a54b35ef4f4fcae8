import { lintSource } from '@secretlint/core';
import { creator as recommended } from '@secretlint/secretlint-rule-preset-recommend';
import { PLACEHOLDER } from '../../protocol/placeholder.ts';
import { unescapeFully } from './secrets/escapes.ts';

/** Whether a scanner that shares no code with the masker still finds a secret in redacted text. */
export async function stillHoldsSecret(redacted: string): Promise<boolean> {
  // A placeholder in a URL's password would be reported as the password.
  const content = unescapeFully(redacted).replace(new RegExp(PLACEHOLDER, 'g'), ' ');
  const { messages } = await lintSource({
    source: { content, filePath: '', ext: '.txt', contentType: 'text' },
    options: {
      noPhysicFilePath: true,
      config: { rules: [{ id: '@secretlint/secretlint-rule-preset-recommend', rule: recommended }] },
    },
  });
  return messages.length > 0;
}
