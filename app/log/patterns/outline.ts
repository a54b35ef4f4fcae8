import { MONTHS, WEEKDAYS } from '../time/words.ts';
import { HOLE } from './shape-table.ts';

/** A shape as the words that say what happened, and what lies around them. There is one more gap than words. */
export interface Outline {
  words: string[];
  gaps: Gap[];
}

export interface Gap {
  text: string;
  /** It holds a value, rather than only spaces and punctuation. */
  varies: boolean;
}

interface Piece {
  0: string;
  index: number;
}

const MAX_WORDS = 40;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
/** A URL, a run of a script that has no spaces, or anything between separators. */
const PIECE = new RegExp(
  String.raw`[a-z]+://[^\s"')\]]*|(?<![^\s"])/[^\s"?]*\?[^\s"]*|\b[A-Z]:\\[^\s"',;]*|\.{3,}|[${UNSPACED}]+|(?:<\*>|(?!\.{3})[^\s=:,;()[\]{}<>"'|，。：${UNSPACED}])+`,
  'gu',
);
const PATH = /^[.~]*[/\\]|[/\\].*[/\\.]|\..*\//;
const HOST_OR_FILE = /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,4}$|^[a-z][\w-]*(?:\.[a-z][\w-]*){2,}$|\w@\w/;
/** A dotted name that opens a message names its event, as `order.paid` does, unless it ends like a host or a file. */
const EVENT_NAME =
  /^[a-z_]+(?:\.[a-z_]+)+(?<!\.(?:[a-z]{2}(?<!ok|up|in)|com|org|net|edu|gov|local|exe|log|txt|json))$/i;
const LITERAL = /^(?:true|false|null|nil|[a-f]{8,})$/i;
const UNIT = /^(?:[KMGT]i?B|B|[kmg]b|[mnuµ]?s|secs?|mins?)$/;
const SHORT_QUOTE = /(?<![\p{L}>])(["'])[^\s"'<>]+(?: [^\s"'<>]+){0,2}\1(?!\p{L})/gu;

/** The first step, past `/api/v1`, of the path in an access log's request. It says what was done, as words would. */
const ROUTE =
  /(?<=^"?(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) )\/(?:api\/(?:<\*>\/)?)?[a-z_-]+(?:[/?]|(?=["\s]|$))(?=\S*(?: HTTP\/|$))/i;

export function outlineOf(shape: string): Outline {
  const route = ROUTE.exec(shape);
  const pieces = [...shape.matchAll(PIECE)]
    .filter(([piece]) => piece.includes(HOLE) || /\p{L}/u.test(piece))
    .flatMap((piece) => (piece.index === route?.index ? splitRoute(piece, route) : [piece]));
  const varies = pieces.map(
    ({ 0: piece, index }) =>
      index !== route?.index &&
      (index > 0 || !EVENT_NAME.test(piece)) &&
      isValue(piece.replace(/\.+$/, ''), shape[index - 1]),
  );
  markCompanions(shape, pieces, varies);
  markQuotes(shape, pieces, varies);

  const outline: Outline = { words: [], gaps: [] };
  let gap = { start: 0, varies: false };
  for (const [i, { 0: piece, index }] of pieces.entries()) {
    if (varies[i] || outline.words.length === MAX_WORDS) {
      gap.varies = true;
      continue;
    }
    outline.gaps.push({ text: shape.slice(gap.start, index), varies: gap.varies });
    outline.words.push(piece);
    gap = { start: index + piece.length, varies: false };
  }
  outline.gaps.push({ text: shape.slice(gap.start), varies: gap.varies });
  return outline;
}

function splitRoute(path: Piece, route: Piece): Piece[] {
  const rest = path[0].slice(route[0].length);
  // The rest is a value, whatever it holds.
  return rest === '' ? [route] : [route, { 0: `${HOLE}${rest}`, index: route.index + route[0].length }];
}

function isValue(piece: string, before: string | undefined): boolean {
  return before === '=' || piece.includes(HOLE) || PATH.test(piece) || HOST_OR_FILE.test(piece) || LITERAL.test(piece);
}

/** Units, the names in dates and the letters of a hardware address are values when they stand beside one. */
function markCompanions(shape: string, pieces: Piece[], varies: boolean[]): void {
  for (let i = pieces.length - 1; i >= 0; i--) {
    const { 0: piece, index } = pieces[i]!;
    const joined = shape[index - 1] === ':' || /^:\S/.test(shape.slice(index + piece.length, index + piece.length + 2));
    if (joined && /^[a-f]{2,4}$/i.test(piece) && shape.includes(`${HOLE}:`)) varies[i] = true;
    if (varies[i - 1] && UNIT.test(piece)) varies[i] = true;
    if (varies[i + 1] && isDateWord(piece)) varies[i] = true;
  }
}

const encoder = new TextEncoder();

function isDateWord(piece: string): boolean {
  if (!/^[A-Z][a-z]{2,8}$/.test(piece)) return false;
  const bytes = encoder.encode(piece);
  return [MONTHS, WEEKDAYS].some((table) => table.get(bytes, 0, bytes.length) !== undefined);
}

/** A few quoted words are a value, provided that the message says something outside its quotes. */
function markQuotes(shape: string, pieces: Piece[], varies: boolean[]): void {
  const quotes = [...shape.matchAll(SHORT_QUOTE)];
  if (quotes.length === 0) return;
  const quoted = pieces.map(({ index }) =>
    quotes.some(({ 0: { length }, index: at }) => index > at && index < at + length && shape[at + length] !== ':'),
  );
  if (pieces.filter((_, i) => !quoted[i] && !varies[i]).length < 2) return;
  for (const [i, inside] of quoted.entries()) varies[i] ||= inside;
}
