import { describeFailure } from '../../../protocol/failure.ts';
import { absolute } from '../../review/paths.ts';
import { isCredential } from '../../review/sensitive-paths.ts';
import { maskedLines } from '../source/masked-lines.ts';
import type { Result, VerbContext } from '../verb.ts';
import { OVERVIEW_TOKENS } from './log-section.ts';
import { withinTokens } from './tokens.ts';

/** The overview only names them. */
export async function runbooks({ workspace, query }: VerbContext, tokens: number): Promise<Result | undefined> {
  const files = workspace.runbooks.names();
  if (files.length === 0) return undefined;
  if (tokens <= OVERVIEW_TOKENS) return { files, read: 'The team’s own advice: context {sections: ["runbooks"]}' };

  async function contentsOf(file: string): Promise<Result> {
    const { path, text } = await workspace.runbooks.read(file);
    if (isCredential(absolute(path))) throw new Error('It holds credentials, so it is not handed over.');
    const all = text.trimEnd().split(/\r?\n/);
    const lines = query.mask ? maskedLines(all, 0, all.length, query.mask) : all;
    const listed = withinTokens(lines, (tokens * 0.7) / files.length);
    const left = all.length - listed.length;
    const note = left > 0 ? `${left} more lines: source reads on, if its folder is a source root.` : undefined;
    return { file, text: listed.join('\n'), note };
  }
  const read = files.map((file) =>
    contentsOf(file).catch((error) => ({ file, error: describeFailure(error).message })),
  );
  return { files: await Promise.all(read) };
}
