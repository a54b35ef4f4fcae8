import { unpack } from '../../app/log/decode/unpack.ts';
import { detectFormat } from '../../app/log/formats/detect.ts';
import { createReader } from '../../app/log/formats/reader.ts';
import { isoTime } from '../../app/log/time/time-text.ts';
import { readRange } from '../../app/log/bytes.ts';
const modifiedMs = Date.parse('2025-06-01T00:00:00Z');
const access = {
  openBytes: (a) => ({
    stat: async () => ({ size: a.get().length, modifiedMs }),
    read: async (into, p) => {
      const s = a.get().subarray(p, p + into.length);
      into.set(s);
      return s.length;
    },
    close() {},
  }),
  async createSpool() {
    let parts = [];
    return {
      address: { get: () => (parts.length === 1 ? parts : (parts = [Buffer.concat(parts)]))[0] },
      write: async (b) => void parts.push(Buffer.from(b)),
      finish: async () => {},
      dispose: async () => {},
    };
  },
};
export async function readLog(content, options = {}) {
  options = { zone: 'UTC', ...options };
  const b = Buffer.from(content);
  const out = { format: '', records: [], notices: [], choice: null };
  for (const u of await unpack({ name: 'app.log', address: { get: () => b } }, options, access)) {
    const source = access.openBytes(u.file.address);
    const stat = await source.stat();
    const choice = await detectFormat(source, stat, options);
    const reader = await createReader(choice);
    const bytes = Buffer.from(await readRange(source, choice.dataStart, stat.size));
    let texts = [];
    const { framing } = reader;
    if (framing.kind === 'custom')
      for (const s = { start: 0, end: 0 }; framing.next(bytes, s.end, bytes.length, true, s);)
        texts.push(bytes.toString('utf8', s.start, s.end));
    else if (framing.kind === 'documents')
      texts = bytes
        .toString()
        .split(/^\s*---\s*$/m)
        .map((t) => t.replace(/^\s*\n|\s+$/g, ''))
        .filter(Boolean);
    else
      for (const line of bytes.toString().split(/\r?\n/)) {
        if (!line.trim()) continue;
        const l = Buffer.from(line);
        if (framing.kind === 'lines' || !texts.length || reader.head(l, 0, l.length, {}, 0)) texts.push(line);
        else texts[texts.length - 1] += '\n' + line;
      }
    for (const text of texts) {
      const r = reader.parse(text, 0);
      if (!r.aside)
        out.records.push({ ...r, text, file: u.file.name, time: r.timeMs === null ? null : isoTime(r.timeMs) });
    }
    out.format = choice.name;
    out.choice = choice;
    out.notices.push(...(u.notices ?? []), ...choice.notices);
  }
  return out;
}
export const toMillis = (time) => (time ? time.slice(0, 23) + 'Z' : undefined);
export const summary = ({ records }) => records.map(({ time, level, message }) => [time, level, message]);
