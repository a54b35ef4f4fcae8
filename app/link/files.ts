import {
  bytesRoute,
  fileInfo,
  type FileInfo,
  type GrantPurpose,
  type Listing,
  type ListOptions,
} from '../../protocol/files.ts';
import type { Signed } from '../../protocol/pairing.ts';
import type { FileAddress, Link } from './link.ts';

/** The machine's files. Only `resolve`, `realPaths` and `browse` work outside a grant. */
export interface Files {
  /** Expands `~`, and reads a relative path against `base` or the helper's working folder. Null if nothing is there. */
  resolve(path: string, base?: string): Promise<FileInfo | null>;
  /** The real path that each has, or would have if it were created. */
  realPaths(paths: string[]): Promise<string[]>;
  /** One level of any folder, for the user to pick from. */
  browse(folder?: string): Promise<Listing>;
  /** Call it only for what the user named, picked or approved. It is renewed when the helper restarts. */
  grant(path: string, purpose: GrantPurpose): Promise<FileInfo>;
  revoke(realPath: string, purpose: GrantPurpose): Promise<void>;
  list(folder: string, options?: ListOptions): Promise<Listing>;
  address(realPath: string): FileAddress;
  /** A UTF-8 file of up to 8 MiB. */
  readText(path: string): Promise<string>;
  readBytes(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Replaces the folder's project file atomically. False, writing nothing, when it no longer holds `replaces`. */
  writeProject(folder: string, text: string, replaces?: string): Promise<boolean>;
  /** A new file, with its folders, in an exchange folder or a new project. Fails with `exists` over an existing one. */
  create(path: string, content: Blob | Uint8Array<ArrayBuffer> | string): Promise<FileInfo>;
  /** Signs with the install's identity; `verifySigned('bundle', …)` checks it. */
  signBundle(manifest: string): Promise<Signed>;
}

export function createFiles(link: Link): Files {
  const granted = new Map<string, { path: string; purpose: GrantPurpose }>();

  link.state.listen(({ status }) => {
    if (status !== 'connected') return;
    // What cannot be granted again fails by name when it is next used.
    void Promise.allSettled([...granted.values()].map((grant) => link.request('files.grant', grant)));
  });

  return {
    resolve: (path, base) => link.request('files.resolve', { path, base }),
    realPaths: (paths) => link.request('files.realPaths', { paths }),
    browse: (folder) => link.request('files.browse', { folder }),
    async grant(path, purpose) {
      const info = await link.request('files.grant', { path, purpose });
      const lasting = purpose === 'newProject' ? 'project' : purpose;
      granted.set(`${lasting} ${info.path}`, { path: info.path, purpose: lasting });
      return info;
    },
    async revoke(path, purpose) {
      granted.delete(`${purpose} ${path}`);
      await link.request('files.revoke', { path, purpose });
    },
    list: (folder, options) => link.request('files.list', { folder, ...options }),
    address: (path) => link.address(path),
    readText: (path) => link.request('files.readText', { path }),
    readBytes: async (path) => new Uint8Array(await (await link.fetch(bytesRoute(path))).arrayBuffer()),
    writeProject: (folder, text, replaces) => link.request('files.writeProject', { folder, text, replaces }),
    async create(path, body) {
      return fileInfo.parse(await (await link.fetch(bytesRoute(path), { method: 'PUT', body })).json());
    },
    signBundle: (manifest) => link.request('bundle.sign', { manifest }),
  };
}
