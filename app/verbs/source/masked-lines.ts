import type { MaskSettings } from '../../log/log.ts';
import { createMasker } from '../../review/masker.ts';
import { findSecrets } from '../../review/secrets/find-secrets.ts';
import { MASKED, withoutSpreadSecrets } from './spread-secrets.ts';

/** More than the longest key has. */
const CONTEXT_LINES = 2000;
/** A value that is a secret only by the name that it is given. */
const PLAIN_VALUE = 'correct4horse';

/**
 * The lines from `start` up to `end`, masked with what surrounds them in view: a secret that spans lines is not
 * recognised by a part of it. Each line keeps its number.
 */
export function maskedLines(lines: string[], start: number, end: number, settings: MaskSettings): string[] {
  const first = Math.max(0, start - CONTEXT_LINES);
  const { mask, maskField } = createMasker(settings);
  const isSecretName = (name: string): boolean => maskField(name, PLAIN_VALUE) !== PLAIN_VALUE;
  const text = withoutSpreadSecrets(lines.slice(first, end + CONTEXT_LINES), isSecretName).join('\n');
  let kept = '';
  let copied = 0;
  for (const span of findSecrets(text, settings)) {
    const secret = text.slice(span.start, span.end);
    if (!secret.includes('\n')) continue;
    kept += text.slice(copied, span.start) + secret.replace(/[^\n]+/g, MASKED);
    copied = span.end;
  }
  const whole = kept + text.slice(copied);
  const [apart, together] = [whole.split('\n'), mask(whole).split('\n')];
  // The masker makes further passes, and one of them could still join two lines.
  const masked = together.length === apart.length ? together : apart.map(mask);
  return masked.slice(start - first, end - first);
}
