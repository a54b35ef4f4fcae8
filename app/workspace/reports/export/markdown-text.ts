// Text that stays text in Markdown.

/** A code block that nothing inside it can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Escapes markup, what would start a list or a heading, and addresses that a viewer would turn into links. */
export function literal(text: string): string {
  return text
    .replace(/[\\`*_[\]<>&#!|~$@]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/^[ \t]+/gm, (indent) => '\u00A0'.repeat(indent.length))
    .replace(/^[-+=:]|(?<=^\d{1,9})[.)](?=\s|$)/gm, '\\$&');
}
