import * as z from 'zod';

export const path = z.string().min(1).max(32_768);

export const PROJECT_FILE = '.inquest/project.json';

/** `GET` serves a granted file, whole or by one range; `PUT` creates a new one. The file is in `?path=`. */
export const BYTES_ROUTE = '/bytes';

export const bytesRoute = (file: string): string => `${BYTES_ROUTE}?path=${encodeURIComponent(file)}`;

/** On every answer about a file's bytes, 416 included. The id changes when another file takes the path. */
export const FILE_HEADERS = { size: 'x-file-size', id: 'x-file-id', modifiedMs: 'x-file-modified' } as const;

export const fileInfo = z.strictObject({
  /** The real path, with every link resolved. */
  path,
  name: z.string(),
  kind: z.enum(['file', 'folder', 'other']),
  size: z.number(),
  modifiedMs: z.number(),
});
export type FileInfo = z.infer<typeof fileInfo>;

/** Each lets the file, or everything under the folder, be read. */
export const grantPurpose = z.enum([
  'read',
  /** Refused for the home folder, its parents and the folders where credentials are kept. */
  'source',
  /** Also lets the project file be written, and Claude Code work there. */
  'project',
  /** Also lets new files be created. The folder is made if it is missing. */
  'exchange',
  /** A project in which new files can be created. The folder must be empty, and is made if it is missing. */
  'newProject',
]);
export type GrantPurpose = z.infer<typeof grantPurpose>;

export const listing = z.strictObject({
  folder: path,
  /** Null at the root. */
  parent: path.nullable(),
  /** Each `name` is relative to the folder, with `/` between its parts. */
  entries: z.array(fileInfo),
  /** Whether the limit left entries out. */
  truncated: z.boolean(),
  /** The names of what could not be read, and of links that lead outside every grant. */
  skipped: z.array(z.string()),
});
export type Listing = z.infer<typeof listing>;

export const listOptions = z.strictObject({
  /** Files only, at any depth, leaving out `.git`, `node_modules` and links to folders. */
  recursive: z.boolean().optional(),
  /** Only names that contain this, ignoring case. */
  containing: z.string().optional(),
  limit: z.int().positive().max(50_000).optional(),
});
export type ListOptions = z.infer<typeof listOptions>;

export const fileRequests = {
  /** Expands `~`, and reads a relative path against `base` or the helper's working folder. Null if nothing is there. */
  'files.resolve': { params: z.strictObject({ path, base: path.optional() }), result: fileInfo.nullable() },
  /** The real path that a file has, or would have if it were created. */
  'files.realPaths': { params: z.strictObject({ paths: z.array(path).max(1000) }), result: z.array(path) },
  /** One level of any folder, for the user to pick from. Without a folder, the helper's working folder. */
  'files.browse': { params: z.strictObject({ folder: path.optional() }), result: listing },
  'files.grant': { params: z.strictObject({ path, purpose: grantPurpose }), result: fileInfo },
  'files.revoke': { params: z.strictObject({ path, purpose: grantPurpose }), result: z.null() },
  'files.list': { params: listOptions.extend({ folder: path }), result: listing },
  'files.readText': { params: z.strictObject({ path }), result: z.string() },
  /** False, writing nothing, when the file no longer holds `replaces`. */
  'files.writeProject': {
    params: z.strictObject({ folder: path, text: z.string(), replaces: z.string().optional() }),
    result: z.boolean(),
  },
};
