import type { MaskSettings } from '../../log/log.ts';
import { createMasker } from '../../review/masker.ts';
import { findSecrets } from '../../review/secrets/find-secrets.ts';

/** More than the longest key has. */
const CONTEXT_LINES = 2000;
const KEY_START = /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY/;
const KEY_END = /-----END [A-Z0-9 ]{0,24}PRIVATE KEY/;
const KEY_BODY = /[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/]+=+(?=\\|["'`]|$)/g;
const MASKED = '[masked]';

/**
 * The lines from `start` up to `end`, masked with what surrounds them in view: a secret that spans lines is not
 * recognised by a part of it. Each line keeps its number.
 */
export function maskedLines(lines: string[], start: number, end: number, settings: MaskSettings): string[] {
  const first = Math.max(0, start - CONTEXT_LINES);
  const text = withoutKeyBodies(lines.slice(first, end + CONTEXT_LINES)).join('\n');
  let kept = '';
  let copied = 0;
  for (const span of findSecrets(text, settings)) {
    const secret = text.slice(span.start, span.end);
    if (!secret.includes('\n')) continue;
    kept += text.slice(copied, span.start) + secret.replace(/[^\n]+/g, MASKED);
    copied = span.end;
  }
  const { mask } = createMasker(settings);
  const whole = kept + text.slice(copied);
  const [apart, together] = [whole.split('\n'), mask(whole).split('\n')];
  // A name on one line can make a secret of the value on the next, which only the whole text shows.
  const masked = together.length === apart.length ? together : apart.map(mask);
  return masked.slice(start - first, end - first);
}

/** Code writes a key as quoted pieces, one to a line, which is a shape that no log has. */
function withoutKeyBodies(lines: string[]): string[] {
  const result = [...lines];
  let opened = -1;
  lines.forEach((line, at) => {
    if (opened >= 0 && KEY_END.test(line)) {
      for (let body = opened; body <= at; body++) result[body] = lines[body]!.replace(KEY_BODY, MASKED);
      opened = -1;
    } else if (KEY_START.test(line) && !KEY_END.test(line)) opened = at;
  });
  return result;
}
