import { EVENT_KEYS, LEVEL_KEYS, MESSAGE_KEYS, TIME_KEYS } from '../formats/keyed/well-known-keys.ts';
import { noSuchField } from '../filter/mistake.ts';
import { type ClusterAddress, indexPath } from './address.ts';
import { type Client, ClusterError } from './client.ts';

export interface Field {
  name: string;
  /** The server's name for its type. */
  type: string;
  /** `other` cannot be searched by value: it is not indexed, is nested, or is of a type such as a shape. */
  kind: 'text' | 'keyword' | 'number' | 'boolean' | 'date' | 'ip' | 'other';
  /** Where its whole values are: itself, or a text's keyword sub-field. */
  whole?: string;
  /** Where its analysed words are. */
  words?: string;
}

export interface Mapping {
  /** A sub-field such as `message.keyword` stands for its parent. */
  fields: Map<string, Field>;
  time: Field;
  /** For each of these, a record's value is that of the first field that it has. */
  level: Field[];
  message: Field[];
  event: Field[];
}

type Capability = { type: string; searchable: boolean; aggregatable: boolean };
type Capabilities = Record<string, Record<string, Capability>>;

const KINDS: [RegExp, Field['kind']][] = [
  [/^(?:text|match_only_text|pattern_text)$/, 'text'],
  [/^(?:keyword|constant_keyword|wildcard|version)$/, 'keyword'],
  [/^(?:(?:unsigned_)?long|integer|short|byte|double|(?:half_|scaled_)?float)$/, 'number'],
  [/^boolean$/, 'boolean'],
  [/^date(?:_nanos)?$/, 'date'],
  [/^ip$/, 'ip'],
];
/** What OpenTelemetry's exporters call these, besides the usual names. */
const OTEL_LEVELS = ['severity.text', 'severity.number'];
const OTEL_MESSAGES = ['body.text'];

export const INDEX_FIELD: Field = { name: '_index', type: 'keyword', kind: 'keyword', whole: '_index' };

export async function readFields(client: Client, index: string, signal?: AbortSignal): Promise<Map<string, Field>> {
  const path = `${indexPath(index)}/_field_caps?fields=*`;
  const answer = await client.request<{ fields?: Capabilities }>('GET', path, undefined, signal).catch((error) => {
    if (error instanceof ClusterError && error.types.includes('index_not_found_exception')) return undefined;
    throw error;
  });
  const fields = fieldsIn(answer?.fields ?? {});
  if (fields.size > 0) return fields;
  throw new Error(`No index with records matches "${index}" on ${client.root}. Check its name.`);
}

function fieldsIn(capabilities: Capabilities): Map<string, Field> {
  const fields = new Map<string, Field>();
  const nested: string[] = [];
  for (const name of Object.keys(capabilities).toSorted()) {
    const all = Object.values(capabilities[name]!);
    const { type } = all.find((each) => kindOf(each.type) === 'text') ?? all.find(isValue) ?? all[0]!;
    if (type === 'nested') nested.push(`${name}.`);
    if (type === 'object' || type.startsWith('_') || type === 'passthrough') continue;
    const isUsable =
      all.some((each) => each.searchable || each.aggregatable) && !nested.some((path) => name.startsWith(path));
    const kind = isUsable ? kindOf(type) : 'other';
    const whole = kind !== 'text' && kind !== 'other' ? name : undefined;
    const words = kind === 'text' ? name : undefined;
    const parent = fields.get(name.slice(0, Math.max(0, name.lastIndexOf('.'))));
    const isSubField = parent && parent.kind !== 'other' && !Object.hasOwn(capabilities[parent.name]!, 'object');
    if (!isSubField) fields.set(name, { name, type, kind, whole, words });
    else {
      if (kind === 'keyword') parent.whole ??= whole;
      parent.words ??= words;
      fields.set(name, parent);
    }
  }
  return fields;
}

const isValue = ({ type }: Capability): boolean => type !== 'object';
const kindOf = (type: string): Field['kind'] => KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? 'other';

export const isString = ({ kind }: Field): boolean => kind === 'text' || kind === 'keyword';

/** Which fields could have each part. */
export const FITS = {
  time: ({ kind }: Field): boolean => kind === 'date',
  level: (field: Field): boolean => field.whole !== undefined && (isString(field) || field.kind === 'number'),
  message: isString,
};
const NEEDS = { time: 'a date', level: 'a keyword or a number', message: 'text or a keyword' };

export function withRoles(fields: Map<string, Field>, address: ClusterAddress): Mapping {
  const among = (names: readonly string[], fits: (field: Field) => boolean): Field[] =>
    [...new Set(names.flatMap((name) => fields.get(name) ?? []))].filter(fits);
  function chosen(role: keyof typeof FITS, usual: string[]): Field[] {
    const name = address[role];
    if (name === undefined) return among(usual, FITS[role]);
    if (!fields.has(name)) throw new Error(noSuchField(name, [...fields.keys()]));
    const found = among([name], FITS[role]);
    if (found.length === 0) throw new Error(`"${name}" cannot be the ${role}: it is not mapped as ${NEEDS[role]}.`);
    return found;
  }
  const [time] = chosen('time', [...TIME_KEYS, ...fields.keys()]);
  if (!time) throw new Error(`"${address.index}" has no field that is mapped as a date, so its records have no order.`);
  return {
    fields,
    time,
    level: chosen('level', [...LEVEL_KEYS, ...OTEL_LEVELS]),
    message: chosen('message', [...MESSAGE_KEYS, ...OTEL_MESSAGES]),
    event: among(EVENT_KEYS, isString),
  };
}

/** The mapped fields behind a name in a query; none when there is no such field. */
export function fieldsNamed(mapping: Mapping, name: string): Field[] {
  if (name === 'level' || name === 'message' || name === 'event') return mapping[name];
  const field = name === 'time' ? mapping.time : name === 'file' ? INDEX_FIELD : mapping.fields.get(name);
  return field ? [field] : [];
}
