import { isBundleName } from '../../workspace/bundles/file-name.ts';
import { clusterSource } from '../../workspace/clusters.ts';
import type { LogRequest } from '../../workspace/log-request.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import { baseName } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { briefly, describeLog } from '../context/log-section.ts';
import { quoted, type Result } from '../verb.ts';
import { type Form, type OpenInput, realPathOf } from './form.ts';

const QUOTED_PATHS = 3;

export const logForm: Form = {
  keys: ['log', 'logs'],
  takes: ['format', 'zone', 'follow'],
  prepare(input, workspace) {
    const paths = [input.log ?? [], input.logs ?? []].flat();
    const bundle = paths.find(isBundleName);
    if (bundle !== undefined) throw new Error(`${bundle} is an evidence bundle. Pass it as bundle.`);
    const more = paths.length > QUOTED_PATHS ? ` and ${paths.length - QUOTED_PATHS} more` : '';
    return {
      action: `open ${paths.slice(0, QUOTED_PATHS).map(quoted).join(', ')}${more} as the log`,
      consequence: 'It takes the place of the open log, and Claude can read its records.',
      async run() {
        const opened = workspace.session.openLog(await requestFor(paths, input, workspace));
        return { log: await whenRead(opened.then(() => workspace.logs.require())) };
      },
    };
  },
};

export const baselineForm: Form = {
  keys: ['baseline'],
  takes: ['format', 'zone'],
  prepare: ({ baseline = '', ...input }, workspace) => ({
    action: `open ${quoted(baseline)} to compare the log with`,
    consequence: 'Claude can read its messages and values. The open log stays open.',
    run: async () => ({
      baseline: await whenRead(workspace.baseline.open(await requestFor([baseline], input, workspace))),
    }),
  }),
};

export const followForm: Form = {
  keys: ['follow'],
  prepare({ follow = false }, { logs, session }) {
    const { name } = logs.require();
    return {
      action: `${follow ? 'follow' : 'stop following'} ${quoted(name)}`,
      consequence: follow ? 'New records show as they are written.' : 'New records no longer show.',
      async run() {
        await session.follow(follow);
        return { following: follow };
      },
    };
  },
};

async function requestFor(
  paths: string[],
  { format, zone, follow }: OpenInput,
  workspace: Workspace,
): Promise<LogRequest> {
  const sources = await Promise.all(
    paths.map(
      async (written) =>
        clusterSource(written) ?? {
          kind: 'path' as const,
          path: await realPathOf(written, workspace),
          name: baseName(written),
        },
    ),
  );
  return { sources, format, zone, follow };
}

/** The log once it has been read, or how far that has got after a few seconds. */
export async function whenRead(opening: Promise<OpenedLog>): Promise<Result> {
  let opened: OpenedLog | undefined;
  await briefly(opening.then((log) => (opened = log).log.ready));
  return opened ? describeLog(opened) : { loading: 'It is still being unpacked. context says when it is open.' };
}
