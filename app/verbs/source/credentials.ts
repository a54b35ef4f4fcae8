import { absolute } from '../../review/paths.ts';
import { isCredential } from '../../review/sensitive-paths.ts';
import type { SourceFile } from '../../workspace/source/match.ts';

/** By the name that it is listed under, and by where a link leads. */
export function holdsCredentials({ path, root, name: listedAs }: SourceFile): boolean {
  return [path, `${root}/${listedAs}`].some((each) => isCredential(absolute(each)));
}
