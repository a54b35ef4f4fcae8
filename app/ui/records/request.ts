import * as z from 'zod';
import { quote, termFor } from '../../log/filter/write.ts';
import type { LogRecord } from '../../log/record.ts';
import { WHOLE_LOG } from '../../workspace/scope.ts';
import { ID_FIELDS } from '../../workspace/topology/naming.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { OpenLog } from '../state/open-log.ts';

const ID_IN_TEXT = /\b(?:req-)?(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32})\b/i;
/** An id this long occurs in no other text by chance. */
const UNIQUE_CHARS = 16;
const DISTINCTIVE_CHARS = 6;

const followedSchema = z.object({ id: z.string(), where: z.string() });

export interface RequestId {
  field?: string;
  id: string;
}

/** Loggers write a dash or zeros when there is no id, and `request` may hold a request line instead. */
const isId = (text: string): boolean => !/\s|^[0-]*$/.test(text);

export function requestIdOf({ fields, message }: LogRecord): RequestId | undefined {
  for (const pattern of ID_FIELDS) {
    const found = Object.entries(fields).find(
      ([name, value]) => pattern.test(name) && value !== null && isId(String(value)),
    );
    if (found) return { field: found[0], id: String(found[1]) };
  }
  const id = ID_IN_TEXT.exec(message)?.[0];
  return id === undefined ? undefined : { id };
}

/** Files name an id differently, or only mention it, so it is searched for as text wherever that cannot mislead. */
export function requestFilter({ field, id }: RequestId, fieldNames: string[]): string {
  if (field === undefined || id.length >= UNIQUE_CHARS) return quote(id);
  if (id.length >= DISTINCTIVE_CHARS && /^\w[\w-]*\w$/.test(id) && /\d/.test(id) && /\D/.test(id))
    return `/\\b${id}\\b/`;
  const sameKind = ID_FIELDS.find((pattern) => pattern.test(field));
  return [...new Set([field, ...fieldNames.filter((name) => sameKind?.test(name))])]
    .map((name) => termFor(name, id))
    .join(' OR ');
}

/** Shows every record of one request, in all files and at any time. */
export function followRequest({ view }: Workspace, { fields }: OpenLog, request: RequestId): Promise<void> {
  const where = requestFilter(
    request,
    fields().map(({ name }) => name),
  );
  return view.show({
    tab: 'records',
    scope: { ...WHOLE_LOG, where },
    panes: { ...view.current.get().panes, request: { id: request.id, where } },
  });
}

/** The id that the view follows, for as long as its filter is still that of the request. */
export function followedId({ view }: OpenLog): string | undefined {
  const followed = followedSchema.safeParse(view().panes.request).data;
  return followed && view().scope.where.includes(followed.where) ? followed.id : undefined;
}
