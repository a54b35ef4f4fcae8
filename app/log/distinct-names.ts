import type { LogFile } from './source.ts';

/** Rows and filters tell files apart by name, so a name that is taken gets a number. */
export function withDistinctNames(files: LogFile[]): LogFile[] {
  const taken = new Set<string>();
  return files.map((file) => {
    let { name } = file;
    for (let copy = 2; taken.has(name); copy++) name = `${file.name} (${copy})`;
    taken.add(name);
    return { ...file, name };
  });
}
