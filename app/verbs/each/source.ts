import * as z from 'zod';
import { shortened } from '../outputs.ts';
import { holdsCredentials } from '../source/credentials.ts';
import { maskedLines } from '../source/masked-lines.ts';
import { describeRoots } from '../source/result.ts';
import { defineVerb, type Result, type VerbContext, withinBudget } from '../verb.ts';

const MAX_LINES = 200;
const LINES_AROUND = 40;
const LINE_CHARS = 1000;
const LISTED_FILES = 200;

const name = z.string().min(1).optional();
const lineNumber = z.int().positive().optional();

export const source = defineVerb({
  name: 'source',
  description: 'Read and show a file under a source root, 200 lines at most. With no input, lists files.',
  input: z.strictObject({
    file: name.describe('A path, its end, or a whole stack frame'),
    fqn: name.describe('Or a class'),
    method: name,
    line: lineNumber.describe('Read around it'),
    from: lineNumber.describe('Or onward from this line'),
    text: z.boolean().optional().describe('false: only show'),
  }),
  effect({ file, fqn }) {
    if (file !== undefined && fqn !== undefined) throw new Error('Give file or fqn, not both.');
    return 'view';
  },
  async run({ from, text = true, ...request }, context) {
    const { workspace, query, budgetChars } = context;
    if (from === undefined && Object.values(request).every((value) => value === undefined)) return listFiles(context);
    const { file, lines, line } = await workspace.source.read(request);
    if (holdsCredentials(file))
      throw new Error(`${file.name} holds credentials, so it is not handed over. Go on without it.`);
    const past = [line, from].find((number) => number !== undefined && number > lines.length);
    if (past !== undefined) {
      throw new Error(
        `${file.name} has ${lines.length} lines, so no line ${past}. The log may be of another version. Call again with only its path.`,
      );
    }
    await workspace.source.show(file, line ?? from);
    const found = { file: file.name, root: file.root, line, totalLines: lines.length };
    if (!text) return found;

    const around = from === undefined && lines.length > MAX_LINES / 2 ? line : undefined;
    const start = around === undefined ? (from ?? 1) - 1 : Math.max(0, around - 1 - LINES_AROUND);
    const end = around === undefined ? start + MAX_LINES : around + LINES_AROUND;
    const range = query.mask ? maskedLines(lines, start, end, query.mask) : lines.slice(start, end);
    const numbered = range.map((each, at) => `${start + at + 1}\t${shortened(each, LINE_CHARS)}`);
    const listed = withinBudget(numbered, budgetChars);
    const to = start + listed.length;
    return {
      ...found,
      from: start + 1,
      to,
      text: listed.join('\n'),
      next: to < lines.length ? { from: to + 1 } : undefined,
    };
  },
});

async function listFiles({ workspace, budgetChars }: VerbContext): Promise<Result> {
  workspace.source.finder.forget();
  const { files, truncated } = await workspace.source.finder.list();
  const names = files.filter((file) => !holdsCredentials(file)).map((file) => file.name);
  const listed = withinBudget(names.slice(0, LISTED_FILES), budgetChars);
  const isCut = listed.length < names.length || truncated.length > 0;
  const hint = names.length === 0 ? 'Add a folder of source with source_root.' : undefined;
  return {
    ...(await describeRoots(workspace)),
    files: listed,
    note: isCut ? `Only the first ${listed.length} are listed. Any other is found by its name.` : hint,
  };
}
