/** Each section's title, and for the palette what is found in it. */
export const SECTIONS = [
  { name: 'assistant', title: 'Assistant', hint: 'Mode, model, spend limit, notifications, trusted folders' },
  { name: 'key', title: 'API key', hint: 'Set, validate or delete it' },
  { name: 'review', title: 'Risk review', hint: 'Claude’s verdict and its budget' },
  { name: 'masking', title: 'Masking', hint: 'Secrets and personal data' },
  { name: 'files', title: 'Files', hint: 'File exchange, project creation' },
  { name: 'external', title: 'External access', hint: 'MCP clients' },
  { name: 'windows', title: 'Paired windows', hint: 'Revoke a browser, see the signer' },
  { name: 'appearance', title: 'Appearance', hint: 'Theme' },
  { name: 'storage', title: 'Storage', hint: 'Back up, restore' },
] as const;

export type SectionName = (typeof SECTIONS)[number]['name'];
