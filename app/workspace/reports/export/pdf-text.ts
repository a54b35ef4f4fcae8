// A PDF draws nothing for a character that its font lacks, so such a character is spelt out instead.
import type { ContentText } from 'pdfmake/interfaces';
import { codeOf, visible } from '../document.ts';

/** All but the Latin, Greek, Cyrillic and punctuation that pdfmake's Roboto holds. */
const NOT_IN_ROBOTO =
  /[^\n -~\u00A0-\u017F\u01A0\u01A1\u01AF\u01B0\u0218-\u021B\u0384-\u038A\u038C\u038E-\u03A1\u03A3-\u03CE\u0400-\u0482\u048A-\u0513\u1E9E\u1EA0-\u1EF9\u2010\u2011\u2013-\u2015\u2018-\u201E\u2020-\u2022\u2026\u2030\u2039\u203A\u20A6-\u20AC\u20B9\u20BD\u2116\u2122\u2212\u221E\u2248\u2260\u2264\u2265\u25CF\uFFFD]/gu;
const NOT_IN_COURIER = /([^\n -~\u00A0-\u00FF]+)/;

export interface Typesetter {
  text(this: void, text: string): string;
  /** Monospaced, as far as that font goes. */
  code(this: void, text: string): ContentText[];
  /** Whether anything has been spelt out, which the reader must then be told. */
  hasSpeltOut(): boolean;
}

export function createTypesetter(): Typesetter {
  let hasSpeltOut = false;
  const text = (written: string): string =>
    visible(written)
      .replaceAll('\t', '    ')
      .replace(NOT_IN_ROBOTO, (character) => {
        hasSpeltOut = true;
        return codeOf(character);
      });
  return {
    text,
    code: (written) =>
      text(written)
        .split(NOT_IN_COURIER)
        .map((run, at) => ({ text: run, font: at % 2 === 0 ? 'Courier' : 'Roboto' })),
    hasSpeltOut: () => hasSpeltOut,
  };
}
