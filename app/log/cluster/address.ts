/** Everything that says which log of a cluster is meant. It is written as one URL, and holds no secret. */
export interface ClusterAddress {
  /** The server, with any path prefix. It ends in a slash. */
  root: string;
  /** Indices, aliases or data streams, with wildcards and commas. */
  index: string;
  /** Times, or ages such as `15m`. */
  since?: string;
  until?: string;
  /** Fields, instead of those that are detected. */
  time?: string;
  level?: string;
  message?: string;
}

const PARAMETERS = ['since', 'until', 'time', 'level', 'message'] as const;
const FORM = 'Write it like https://host:9200/logs-*';

export const isClusterUrl = (name: string): boolean => /^https?:\/\//i.test(name);

function parseUrl(text: string): URL {
  const url = isClusterUrl(text) && URL.canParse(text) ? new URL(text) : undefined;
  // The text is not repeated, since it may hold a password.
  if (!url) throw new Error(`That is not a cluster's URL. ${FORM}.`);
  if (url.username || url.password) {
    throw new Error(
      "A cluster's URL must hold no user or password. Sign in from the window, or set INQUEST_CLUSTER_USER and INQUEST_CLUSTER_PASSWORD.",
    );
  }
  return url;
}

/** The root of a server whose address names no index. */
export function parseRoot(text: string): string {
  const { origin, pathname } = parseUrl(text);
  return origin + pathname.replace(/\/*$/, '/');
}

/** The last part of the path is the index, and what comes before it is the server's prefix. */
export function parseAddress(text: string): ClusterAddress {
  const { origin, pathname, searchParams } = parseUrl(text);
  const [, prefix, index] = /^(.*\/)([^/]+)\/?$/.exec(pathname) ?? [];
  if (!prefix || !index) throw new Error(`${origin} names no index. ${FORM}.`);
  if (/\/_(?!all\/?$)/.test(pathname)) throw new Error(`The URL must end with the index, and name no API. ${FORM}.`);
  const unknown = [...searchParams.keys()].find((key) => !PARAMETERS.some((known) => known === key));
  if (unknown !== undefined) throw new Error(`A cluster's URL takes ${PARAMETERS.join(', ')}, and not "${unknown}".`);
  const given = [...searchParams].filter(([, value]) => value !== '');
  return { ...Object.fromEntries(given), root: origin + prefix, index: decodeURIComponent(index) };
}

export const indexPath = (index: string): string =>
  encodeURIComponent(index).replaceAll('%2C', ',').replaceAll('%3A', ':');

export function writeAddress(address: ClusterAddress): string {
  const given = PARAMETERS.flatMap((key) => (address[key] ? [[key, address[key]]] : []));
  const query = new URLSearchParams(given).toString().replaceAll('%40', '@').replaceAll('%3A', ':');
  return address.root + indexPath(address.index) + (query && `?${query}`);
}

export const nameOfAddress = ({ root, index }: ClusterAddress): string => `${index} on ${new URL(root).host}`;
