import type { FieldValue } from '../../record.ts';
import type { WrappedPlan } from '../choice.ts';
import { jsonFields } from '../keyed/json-lines.ts';

/** One line of a container's output, as its runtime stored it. */
export interface Unwrapped {
  payload: string;
  /** The next line goes on with it. */
  partial: boolean;
  fields: Record<string, FieldValue>;
}

export interface Wrapper {
  title: string;
  /** What most lines must look like for it to be detected, where `unwrap` takes more. */
  signature?: RegExp;
  /** Where a program could write such lines itself: whether these show that a runtime did. */
  isMeant?(lines: Unwrapped[]): boolean;
  unwrap(line: string): Unwrapped | undefined;
  /** Where lines may come in parts: how a whole one is stored. */
  wrap?(payload: string, fields: Unwrapped['fields']): string;
}

const DOCKER_OPENING = '{"log":"';
const DOCKER_ENDING = /\\n","stream":"(std(?:out|err))","time":"([^"\\]*)"\}$/y;

const STAMP = /^(?:([^ |[]+) +\| |\[(pod\/\S+)\] )?(\d{4}-\S{14}\.\d{9}(?:Z|[+-]\d\d:\d\d))(?: |$)/;
const FRAME = /^(?:\t| +(?:at|File) )/;
const OWN_HEADER = /^(?:\S+ +){0,3}\S*\d\d:\d\d:\d\d/;

/** Most lines have nothing to unescape, and need no parsing as JSON. */
function usualDockerLine(line: string): Unwrapped | undefined {
  const end = line.indexOf('\\');
  if (end < 0 || !line.startsWith(DOCKER_OPENING) || line.indexOf('"', DOCKER_OPENING.length) < end) return undefined;
  DOCKER_ENDING.lastIndex = end;
  const [, stream, time] = DOCKER_ENDING.exec(line) ?? [];
  if (time === undefined) return undefined;
  return { payload: line.slice(DOCKER_OPENING.length, end), partial: false, fields: { stream: stream!, time } };
}

export const WRAPPERS: Record<WrappedPlan['wrapper'], Wrapper> = {
  docker: {
    title: "Docker's json-file",
    unwrap(line) {
      const usual = usualDockerLine(line);
      if (usual) return usual;
      const { log, ...fields } = (line.includes('"stream"') && jsonFields(line)) || {};
      if (typeof log !== 'string' || !('stream' in fields && 'time' in fields)) return undefined;
      return { payload: log.replace(/\r?\n$/, ''), partial: !log.endsWith('\n'), fields };
    },
    wrap: (payload, fields) => JSON.stringify({ log: `${payload}\n`, ...fields }),
  },
  cri: {
    title: 'Kubernetes CRI (containerd, CRI-O)',
    unwrap(line) {
      const [header, time, stream, flag] = /^(\d{4}-\S+) (std\S*) ([PF])(?: |$)/.exec(line) ?? [];
      return header === undefined
        ? undefined
        : { payload: line.slice(header.length), partial: flag === 'P', fields: { time: time!, stream: stream! } };
    },
    wrap: (payload, { time, stream }) => `${time} ${stream} F ${payload}`,
  },
  timestamps: {
    title: 'kubectl logs --timestamps, docker logs -t',
    isMeant: (lines) =>
      lines.some(({ payload, fields }) => 'container' in fields || FRAME.test(payload)) ||
      lines.filter(({ payload }) => OWN_HEADER.test(payload)).length > lines.length * 0.3,
    unwrap(line) {
      const [header, service, pod, time] = STAMP.exec(line) ?? [];
      if (header === undefined) return undefined;
      const container = service ?? pod;
      return {
        payload: line.slice(header.length),
        partial: false,
        fields: { time: time!, ...(container && { container }) },
      };
    },
  },
  compose: {
    title: 'docker compose logs, kubectl logs --prefix',
    signature: /^(?:[A-Za-z][\w.-]*[-_.]\d+ +\||(?!trace|debug|info|warn|error)[a-z][\w.-]*  +\| |\[pod\/)/,
    unwrap(line) {
      const [header, service, pod] = /^(?:([^ |[]*) +\||\[(pod\/\S+)\])(?: |$)/i.exec(line) ?? [];
      return header === undefined
        ? undefined
        : { payload: line.slice(header.length), partial: false, fields: { container: (service ?? pod)! } };
    },
  },
};
