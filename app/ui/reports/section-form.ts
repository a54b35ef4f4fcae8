// A section as the texts of its form, and back. What the form has no field for is kept, as JSON.
import { type Section, toSection } from '../../workspace/reports/report.ts';

const EMPTY = {
  title: '',
  text: '',
  recordIndex: '',
  graph: '',
  focus: '',
  verb: 'aggregate',
  expr: '',
  where: '',
  fields: '',
  groupBy: '',
  stats: '',
  count: '',
  limit: '',
  buckets: '',
  columns: '',
  rowWhen: '',
  rowWhenLabel: '',
  more: '',
};
export type SectionForm = typeof EMPTY;
type Parameter = 'expr' | 'where' | 'fields' | 'groupBy' | 'stats' | 'count' | 'limit' | 'buckets';

/** The parameters of each verb that have a field. */
export const PARAMETERS: Record<string, Parameter[]> = {
  aggregate: ['where', 'groupBy', 'stats', 'limit'],
  read: ['where', 'fields', 'count'],
  series: ['expr', 'where', 'buckets'],
  coverage: [],
};

const NEEDS: Partial<Record<Section['kind'], [field: keyof SectionForm, ifBlank: string]>> = {
  narrative: ['text', 'Write its text first.'],
  finding: ['recordIndex', 'A finding shows a flag. Flag a record first.'],
  record: ['recordIndex', 'Give the record’s index, which its detail shows after #.'],
  chart: ['graph', 'Make a chart first, under Charts.'],
  series: ['expr', 'Give a field or a formula.'],
};

export function toForm(section: Section | undefined, start: Partial<SectionForm>): SectionForm {
  if (!section) return { ...EMPTY, ...start };
  const own = Object.entries(section).filter(
    ([name, value]) => name in EMPTY && ['string', 'number'].includes(typeof value),
  );
  const form: SectionForm = { ...EMPTY, ...Object.fromEntries(own.map(([name, value]) => [name, String(value)])) };
  if (!('call' in section)) return form;
  const { verb = section.kind === 'series' ? 'series' : 'read', ...rest } = section.call;
  form.verb = verb.replace(/^analyser_/, '');
  for (const name of PARAMETERS[form.verb] ?? []) {
    form[name] = [(rest[name] ?? []) as string | string[]].flat().join(', ');
    delete rest[name];
  }
  form.more = Object.keys(rest).length > 0 ? JSON.stringify(rest) : '';
  form.columns = ((section.kind === 'table' && section.columns) || [])
    .map(({ key, heading, format, align }) => [key, heading, format, align].join(' | ').replace(/[ |]+$/, ''))
    .join('\n');
  return form;
}

/** Throws a plain sentence for a mistake. */
export function fromForm(kind: Section['kind'], form: SectionForm): Section {
  const given = (text: string | undefined): string | undefined => text?.trim() || undefined;
  const number = (text: string): number | undefined => (given(text) ? Number(text.replace(/[#,\s]/g, '')) : undefined);
  const parameter = (name: Parameter): unknown => {
    if (name === 'count' || name === 'limit') return number(form[name]);
    return name === 'fields' || name === 'groupBy' ? given(form[name])?.split(/\s*,\s*/) : given(form[name]);
  };
  const call = (): object => {
    const named = (PARAMETERS[form.verb] ?? []).filter((name) => given(form[name]));
    return { verb: form.verb, ...Object.fromEntries(named.map((name) => [name, parameter(name)])), ...moreOf(form) };
  };
  const columns = given(form.columns)
    ?.split(/\n+/)
    .map((line) => {
      const [key, heading, format, align] = line.split('|').map(given);
      return { key, heading, format, align };
    });
  const recordIndex = number(form.recordIndex);
  if (recordIndex !== undefined && !(Number.isInteger(recordIndex) && recordIndex >= 0)) {
    throw new Error(`“${form.recordIndex}” is not a record’s index. Write one such as 4292.`);
  }
  const [needed, ifBlank] = NEEDS[kind === 'table' && form.verb === 'series' ? 'series' : kind] ?? [];
  if (needed && !given(form[needed])) throw new Error(ifBlank);
  const parts = {
    narrative: () => ({ text: form.text.trim() }),
    finding: () => ({ recordIndex }),
    record: () => ({ recordIndex }),
    chart: () => ({ graph: form.graph }),
    topology: () => ({ focus: given(form.focus), recordIndex }),
    series: () => ({ call: call() }),
    table: () => ({ call: call(), columns, rowWhen: given(form.rowWhen), rowWhenLabel: given(form.rowWhenLabel) }),
  };
  return toSection({ kind, title: given(form.title), ...parts[kind]() });
}

function moreOf({ more }: SectionForm): object {
  try {
    return JSON.parse(more.trim() || '{}') as object;
  } catch (cause) {
    throw new Error('Other parameters must be JSON, such as {"filter": {"from": "15m"}}.', { cause });
  }
}
