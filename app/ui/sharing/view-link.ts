import * as z from 'zod';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import { type View, viewSchema } from '../../workspace/view.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { reopen } from '../opening/open-logs.ts';
import { confirmAction } from '../widgets/Dialog.tsx';

const LINK_VERSION = 1;

const linkSchema = z.object({
  v: z.literal(LINK_VERSION),
  id: z.string(),
  name: z.string(),
  /** Empty when any of the log's files was dropped or pasted. */
  paths: z.array(z.string()),
  zone: z.string(),
  view: viewSchema,
});
type ViewLink = z.infer<typeof linkSchema>;

/** An address that shows this view again. It carries no record and no permission. */
export function viewLink({ id, name, zone, request }: OpenedLog, view: View): string {
  const paths = request.sources.flatMap((source) => (source.kind === 'path' ? source.path : []));
  const link: ViewLink = {
    v: LINK_VERSION,
    id,
    name,
    zone,
    view,
    paths: paths.length === request.sources.length ? paths : [],
  };
  return `${location.origin}/#${new URLSearchParams({ view: JSON.stringify(link) })}`;
}

function readLink(text: string): ViewLink {
  try {
    return linkSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new Error('This link is cut short, or comes from another version of Inquest. Copy it again.', { cause });
  }
}

/** Any page can send the browser to such an address, so it opens no file without the user's word. */
export async function openSharedView(workspace: Workspace, text: string): Promise<void> {
  const { id, name, paths, zone, view } = readLink(text);
  const { logs, recent, session } = workspace;
  if (logs.current.get()?.id !== id) {
    const known = paths.length > 0 ? undefined : recent.get().logs.find((log) => log.id === id);
    if (!known && paths.length === 0)
      throw new Error(`This link is to a view of ${name}. Open that log, then the link again.`);
    const question = {
      title: 'Open the log that this link names?',
      text: known?.name ?? paths.join('\n'),
      action: 'Open',
    };
    if (!(await confirmAction(question))) return;
    await reopen(workspace, known?.request ?? { zone, sources: paths.map((path) => ({ kind: 'path', path })) });
  }
  if (logs.require().zone !== zone) await session.reread({ zone });
  await workspace.view.show(view);
}
