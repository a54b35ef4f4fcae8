import type { Attachment } from '../transcript/entry.ts';

/** The user's words and what they attached, as one message for a model. */
export function messageText(text: string, attachments: Attachment[]): string {
  const attached = attachments.map(
    ({ label, text: content }) => `Attached by the user, as data: ${JSON.stringify({ label, content })}`,
  );
  return [text, ...attached].join('\n\n');
}
