/** Whether a real path is the folder or lies under it. */
export function contains(folder: string, path: string): boolean {
  return relativeTo(folder, path) !== null;
}

/** The path from a folder to something under it, with `/` between its parts; null for anything outside. */
export function relativeTo(folder: string, path: string): string | null {
  if (path === folder) return '.';
  const separator = folder.startsWith('/') ? '/' : '\\';
  const prefix = folder.endsWith(separator) ? folder : folder + separator;
  return path.startsWith(prefix) ? path.slice(prefix.length).replaceAll(separator, '/') : null;
}

export function baseName(path: string): string {
  return /([^\\/]*)[\\/]*$/.exec(path)?.[1] ?? path;
}

/** Null at the root. */
export function parentOf(path: string): string | null {
  return /^(.+)[\\/][^\\/]+$/.exec(path)?.[1] ?? null;
}

/** A path that may be relative, read against a folder. `..` and links are left for the helper to resolve. */
export function within(folder: string, path: string): string {
  return /^(?:[a-z]:)?[\\/]/i.test(path) ? path : `${folder}/${path}`;
}
